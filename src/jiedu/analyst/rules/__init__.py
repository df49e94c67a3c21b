"""The analyst's judgement. A rule is a function that reads `draft.facts` and concludes sections.

To add one, write it beside these, give it phrases, and list it in `analyst.writer.RULES`.
"""
