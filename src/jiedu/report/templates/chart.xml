<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
{# A chart in a Word file. Every switch is spelt out, because Word and LibreOffice differ on their defaults. #}
{% macro fill(colour) %}<a:solidFill><a:srgbClr val="{{ colour[1:] }}"/></a:solidFill>{% endmacro %}
{% macro font(colour, bold=0) %}<a:pPr><a:defRPr sz="900" b="{{ bold }}">{{ fill(colour) }}<a:latin typeface="{{ fonts[0] }}"/><a:ea typeface="{{ fonts[1] }}"/></a:defRPr></a:pPr>{% endmacro %}
{% macro lettering(colour="#5D6877") %}<c:txPr><a:bodyPr/><a:lstStyle/><a:p>{{ font(colour) }}</a:p></c:txPr>{% endmacro %}
{% macro points(values) %}
<c:ptCount val="{{ values | length }}"/>
{% for value in values %}{% if value is not none %}<c:pt idx="{{ loop.index0 }}"><c:v>{{ value }}</c:v></c:pt>{% endif %}{% endfor %}
{% endmacro %}
{% macro strings(cells, values) %}<c:strRef><c:f>Sheet1!{{ cells }}</c:f><c:strCache>{{ points(values) }}</c:strCache></c:strRef>{% endmacro %}
{% set is_line, is_bars = chart.kind == "line", chart.kind == "bars" %}
{% set element = "c:lineChart" if is_line else "c:barChart" %}
{% set last = chart.categories | length + 1 %}
<c:chartSpace xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
<c:roundedCorners val="0"/>
<c:chart>
<c:title><c:tx><c:rich><a:bodyPr/><a:lstStyle/><a:p>{{ font("#1B2430", 1) }}<a:r><a:t>{{ chart.caption }}</a:t></a:r></a:p></c:rich></c:tx><c:overlay val="0"/></c:title>
<c:autoTitleDeleted val="0"/>
<c:plotArea>
<c:layout/>
<{{ element }}>
{% if is_line %}<c:grouping val="standard"/>{% else %}<c:barDir val="{{ 'bar' if is_bars else 'col' }}"/><c:grouping val="clustered"/>{% endif %}
<c:varyColors val="0"/>
{% for plot in chart.plots %}
{% set number, column = loop.index0, "BCDEFG"[loop.index0] %}
<c:ser>
<c:idx val="{{ number }}"/><c:order val="{{ number }}"/>
<c:tx>{{ strings("$%s$1" % column, [plot.name]) }}</c:tx>
{% if is_line %}
<c:spPr><a:ln w="22225">{{ fill(colours[number]) }}</a:ln></c:spPr>
<c:marker><c:symbol val="circle"/><c:size val="{{ 5 if last < 16 else 3 }}"/><c:spPr>{{ fill(colours[number]) }}<a:ln><a:noFill/></a:ln></c:spPr></c:marker>
{% else %}
<c:spPr>{{ fill(colours[number]) }}</c:spPr>
<c:invertIfNegative val="0"/>
{% for index in range(last - 1) if chart.colour(number, index) != colours[number] %}
<c:dPt><c:idx val="{{ index }}"/><c:invertIfNegative val="0"/><c:spPr>{{ fill(chart.colour(number, index)) }}</c:spPr></c:dPt>
{% endfor %}
{% endif %}
{% if chart.is_sparse %}
<c:dLbls>
<c:numFmt formatCode="{{ number_format(chart.decimals) }}" sourceLinked="0"/>{{ lettering("#1B2430") }}
<c:dLblPos val="{{ ('t' if chart.is_upper(number) else 'b') if is_line else 'outEnd' }}"/>
<c:showLegendKey val="0"/><c:showVal val="1"/><c:showCatName val="0"/><c:showSerName val="0"/><c:showPercent val="0"/><c:showBubbleSize val="0"/>
</c:dLbls>
{% endif %}
<c:cat>{{ strings("$A$2:$A$%d" % last, chart.categories) }}</c:cat>
<c:val><c:numRef><c:f>Sheet1!${{ column }}$2:${{ column }}${{ last }}</c:f><c:numCache><c:formatCode>General</c:formatCode>{{ points(plot.values) }}</c:numCache></c:numRef></c:val>
{% if is_line %}<c:smooth val="0"/>{% endif %}
</c:ser>
{% endfor %}
{% if is_line %}<c:marker val="1"/>{% else %}<c:gapWidth val="{{ 50 if is_bars else 220 if last < 5 else 90 }}"/><c:overlap val="-5"/>{% endif %}
<c:axId val="1"/><c:axId val="2"/>
</{{ element }}>
<c:catAx>
<c:axId val="1"/><c:scaling><c:orientation val="{{ 'maxMin' if is_bars else 'minMax' }}"/></c:scaling>
<c:delete val="0"/><c:axPos val="{{ 'l' if is_bars else 'b' }}"/>
<c:majorTickMark val="none"/><c:minorTickMark val="none"/><c:tickLblPos val="low"/>
<c:spPr><a:ln w="9525">{{ fill("#9AA5B1") }}</a:ln></c:spPr>{{ lettering() }}
<c:crossAx val="2"/><c:crosses val="autoZero"/><c:auto val="0"/><c:tickLblSkip val="{{ chart.label_step }}"/>
</c:catAx>
{% set is_bare = chart.is_sparse and not is_line %}
<c:valAx>
<c:axId val="2"/>
<c:scaling><c:orientation val="minMax"/>{% if is_line %}<c:max val="{{ chart.ticks[-1] }}"/>{% endif %}{% if is_line or chart.ticks[0] == 0 %}<c:min val="{{ chart.ticks[0] }}"/>{% endif %}</c:scaling>
<c:delete val="{{ is_bare | int }}"/><c:axPos val="{{ 'b' if is_bars else 'l' }}"/>
{% if not chart.is_sparse %}<c:majorGridlines><c:spPr><a:ln w="6350">{{ fill("#E6EAEF") }}</a:ln></c:spPr></c:majorGridlines>{% endif %}
<c:numFmt formatCode="{{ number_format(chart.tick_decimals) }}" sourceLinked="0"/>
<c:majorTickMark val="none"/><c:minorTickMark val="none"/><c:tickLblPos val="nextTo"/>
<c:spPr><a:ln><a:noFill/></a:ln></c:spPr>{{ lettering() }}
<c:crossAx val="1"/><c:crosses val="autoZero"/><c:crossBetween val="between"/>
{% if is_line %}<c:majorUnit val="{{ chart.step }}"/>{% endif %}
</c:valAx>
<c:spPr><a:noFill/></c:spPr>
</c:plotArea>
{% if chart.plots | length > 1 %}<c:legend><c:legendPos val="b"/><c:overlay val="0"/>{{ lettering() }}</c:legend>{% endif %}
<c:plotVisOnly val="1"/><c:dispBlanksAs val="gap"/>
</c:chart>
<c:spPr><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>
<c:externalData r:id="rId1"><c:autoUpdate val="0"/></c:externalData>
</c:chartSpace>
