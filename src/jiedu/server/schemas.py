"""What the routes take and give. Files arrive as uploads: no field names a path on the server."""

from typing import Annotated, Any, Literal

from fastapi import UploadFile
from pydantic import BaseModel, ConfigDict, Field, model_validator

from jiedu.claims.results import Verdict
from jiedu.commentary import Length
from jiedu.language.dates import DateOrder
from jiedu.language.numbers import DecimalMark
from jiedu.language.script import Language
from jiedu.report import FORMATS
from jiedu.tables.options import HELP, Layout
from jiedu.tables.records import Basis

Name = Annotated[str, Field(max_length=500)]


class Form(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @property
    def size(self) -> int:
        """About how many bytes were sent."""
        return sum(len(value) if isinstance(value, str) else getattr(value, "size", 0) for _, value in self)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, fields: Any) -> Any:
        """A browser sends a field that was left empty."""
        return (
            {name: value for name, value in fields.items() if value != ""}
            if isinstance(fields, dict)
            else fields
        )


class TableForm(Form):
    table: UploadFile = Field(description="csv, tsv, xls, xlsx, ods, or a pairs file.")
    sheet: Name | None = Field(None, description=HELP["sheet"])
    header_row: int | None = Field(None, ge=1, description=HELP["header_row"])
    layout: Layout | None = Field(None, description=HELP["layout"])
    unit: Name | None = Field(None, description=HELP["unit"])
    default_period: Name | None = Field(None, description=HELP["default_period"])
    date_order: DateOrder | None = Field(None, description=HELP["date_order"])
    decimal: DecimalMark | None = Field(None, description=HELP["decimal"])
    encoding: str | None = Field(None, pattern=r"^[A-Za-z0-9_-]{1,30}$", description=HELP["encoding"])
    basis: Basis | None = Field(None, description=HELP["basis"])

    @property
    def read_options(self) -> dict[str, Any]:
        return {name: value for name in HELP if (value := getattr(self, name)) is not None}


class SubjectForm(TableForm):
    entity: Name | None = Field(None, description="A name or code. By default, every entity.")
    period: Name | None = Field(None, description="By default, the latest.")
    lang: Language | None = None


class PreviewForm(SubjectForm):
    topic: list[Name] = Field([], max_length=100, description="Repeat for several. By default, all.")
    length: Length = "normal"
    edits: str = Field(
        "[]",
        description='Reworded sentences, as JSON: [{"id", "original", "text"}]. An empty text removes one.',
    )


class WriteForm(PreviewForm):
    format: Literal[tuple(FORMATS)] = Field("json", description="Any but json is a file to download.")  # type: ignore[valid-type]
    template: UploadFile | None = Field(None, description="A Word file whose look a docx report takes.")


class CheckForm(SubjectForm):
    text: UploadFile | str = Field(description="A txt, md or docx file, or the text itself.")
    format: Literal["json", "text", "html"] = "json"


class AssignForm(Form):
    docs: UploadFile = Field(description="JSON Lines, a spreadsheet with a text column, or one document.")
    text_column: Name | None = Field(None, description="The column that holds the text, if it is not clear.")
    format: Literal["json", "csv"] = "json"


class Section(BaseModel):
    topic: str
    text: str
    writer: Literal["analyst", "model"]


class Statement(BaseModel):
    text: str
    cells: list[str]


class Written(BaseModel):
    id: str
    title: str
    text: str
    sections: list[Section]
    claims: list[Statement]
    warnings: list[str]


class Claim(Statement, extra="allow"):
    verdict: Verdict
    expected: str | None


class Audit(BaseModel, extra="allow"):
    claims: list[Claim]


class Assigned(BaseModel, extra="allow"):
    id: str
    domain: str | None
    subtopic: str | None
    shares: dict[str, float]


class Reading(BaseModel, extra="allow"):
    sheets: list[str]
    blocks: list[dict[str, Any]]
    entities: list[str]
    periods: list[str]
    indicators: list[dict[str, Any]]
    warnings: list[str]


class Sentence(BaseModel):
    section: int
    original: str
    text: str
    claims: list[Claim] | None = Field(description="What the table says of it, if it was edited.")


class Preview(BaseModel):
    id: str
    html: str
    topics: list[str]
    sentences: list[Sentence]
