"""Which format a file has. Its first bytes tell, not its name."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from logit_core.errors import InputError

TEXT, ARFF, WORKBOOK, STATA, SPSS, PARQUET = "text", "ARFF", "workbook", "Stata", "SPSS", "Parquet"
ZIP_SIGNATURE = b"PK\x03\x04"

_READ = {
    WORKBOOK: rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    STATA: rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01[\x00\x01]",
    SPSS: rb"\$FL[23]",
    PARQUET: rb"PAR1[\x00-\x08\x15]",
    ARFF: rb"(?i)(\xef\xbb\xbf)?(\s|%[^\r\n]*+)*+@relation\s",
}
# Formats that hold data, or look like text. The encoding detector names pictures, archives and the like.
_REFUSED = {
    "JSON": r'\s*(\{\s*"[^"\n]*"\s*:|\[\s*[\[{])',
    "an HTML page": r"(?is)\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html|head|body|table|meta|div)[\s>]",
    "XML": r"\s*<\?xml\s",
    "an RTF document": r"\{\\rtf",
    "a PDF document": r"%PDF-",
    "in the LIBSVM format": r"(#.*\n)*([-+\d.,]+( +qid:\d+)?( +[1-9]?\d{0,8}:[-+\d.eE]++)+ *(\r?\n|\Z)){2}",
    "an SQL script": r"(?i)(\s|--[^\n]*+)*+(create table|insert into|drop table|begin transaction)\b",
    "a SAS transport file": r"HEADER RECORD\*{7}",
    "a SAS data set": r"\x00{12}\xc2\xea\x81\x60",
    "an SPSS portable file": r"(?s).{40}ASCII SPSS PORT FILE",
    "an R data file": r"RD[XA][23]\n|X\n\x00\x00",
    "a MATLAB file": r"MATLAB \d\.\d MAT-file",
    "a NumPy array": r"\x93NUMPY",
    "an HDF5 file": r"\x89HDF",
    "a GZIP archive": r"\x1f\x8b",
    "a Python pickle": r"\x80[\x02-\x05]",
}


def format_of(data: bytes) -> str:
    if found := next((name for name, start in _READ.items() if re.match(start, data)), None):
        return found
    refuse_other_formats(data[:4000].decode("latin_1"))
    return TEXT


def refuse_other_formats(head: str) -> None:
    for name, start in _REFUSED.items():
        if re.match(start, head):
            raise unreadable(name)


def unreadable(what: str) -> InputError:
    return InputError(f"This file is {what}, which cannot be read as a table. Save the table as CSV or .xlsx.")


@contextmanager
def damage_reported(what: str) -> Iterator[None]:
    """A damaged file can fail anywhere in a library, with any error."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"This {what} is damaged or cut short. Save it again, or as CSV.") from error
