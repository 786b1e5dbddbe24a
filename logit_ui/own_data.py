"""A table that a user has brought, and the file that it came from. Both stay in memory."""

from dataclasses import dataclass, field

from propcache.api import cached_property
from starlette.formparsers import MultiPartParser

from logit_core.data.reading.options import ReadOptions
from logit_core.data.reading.reader import Table
from logit_core.data.reading.schema import Schema
from logit_core.data.source import Source
from logit_core.settings.data import Columns

# The server would otherwise pass any upload over 1 MB through a temporary file. Zero means never.
MultiPartParser.spool_max_size = 0


@dataclass
class Offer:
    """A file that the user has handed over, and what came of reading it."""

    name: str
    data: bytes
    options: ReadOptions = field(default_factory=ReadOptions)
    columns: Columns | None = None  # chosen after a failed guess
    continues: bool = False  # it is the data in use, edited or read anew, so the model's settings stay
    edit_of: Schema | None = None  # the schema of the table that it is an edit of
    tried: bool = False
    table: Table | None = None
    problem: str = ""
    remark: str = ""


@dataclass(frozen=True)
class Upload:
    name: str
    source: Source
    offer: Offer | None = None  # a table from a link or an experiment file has none

    @property
    def table_id(self) -> str:
        return str(self.source.key)

    @cached_property
    def size(self) -> int:
        """In bytes."""
        return int(self.source.frame.memory_usage().sum()) + (len(self.offer.data) if self.offer else 0)
