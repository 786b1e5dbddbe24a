"""Formats that state their columns' names and types: ARFF, Stata, SPSS and Parquet.

Their libraries are imported on first use, since most visits never need them.
"""

import io
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from logit_core.data.reading import formats
from logit_core.data.reading.cells import SPARE_ROWS, check_size, check_unpacked
from logit_core.data.reading.grid import Grid
from logit_core.data.reading.names import tidy
from logit_core.data.reading.options import ReadOptions
from logit_core.errors import InputError
from logit_core.limits import MAX_CELLS, MAX_ROWS
from logit_core.wording import quoted

# The columns, and the names of those that are declared to be categorical.
_Columns = tuple[dict[str, pa.Array], list[str]]


def binary_grid(data: bytes, format: str, options: ReadOptions) -> Grid:
    with formats.damage_reported(f"{format} file"):
        columns = _parquet_columns(data) if format == formats.PARQUET else _labeled_columns(data, format)
        return _grid(*columns, format, options)


def arff_grid(text: str, options: ReadOptions) -> Grid:
    import arff

    attributes = len(re.findall(r"(?im)^[ \t]*@attribute\s", text))
    check_size(text.count("\n") - text.count("\n%") - text.count("\n\n") - attributes, attributes)
    # The library knows no dates, and they are kept as text anyway.
    text = re.sub(r"""(?im)^([ \t]*@attribute\s+('[^']*'|"[^"]*"|\S+)\s+)date\b.*""", r"\1string", text)
    with formats.damage_reported("ARFF file"):
        try:
            content = arff.loads(text.replace("\t", " "))
        except arff.ArffException as error:
            raise InputError(f"This ARFF file cannot be read. {error}") from error
        names = [name for name, _ in content["attributes"]]
        columns = {name: pa.array([row[at] for row in content["data"]]) for at, name in enumerate(names)}
        nominal = [name for name, kind in content["attributes"] if isinstance(kind, list)]
        return _grid(columns, nominal, formats.ARFF, options)


def _parquet_columns(data: bytes) -> _Columns:
    from pyarrow import parquet

    file = parquet.ParquetFile(io.BytesIO(data))
    schema, groups = file.schema_arrow, [file.metadata.row_group(at) for at in range(file.num_row_groups)]
    check_size(sum(group.num_rows for group in groups) + SPARE_ROWS, len(schema))
    check_unpacked(sum(group.total_byte_size for group in groups))
    if nested := [column.name for column in schema if pa.types.is_nested(column.type)]:
        raise InputError(f"The column {quoted(nested[0])} holds lists or records. Give each value a column of its own.")
    # As dictionaries, since a long text that fills every row takes no room in the file.
    table = parquet.ParquetFile(io.BytesIO(data), read_dictionary=schema.names).read()
    columns = {
        name: column.combine_chunks()
        for name, column in zip(schema.names, table.columns, strict=True)
        if not name.startswith("__index_level_")  # row numbers that pandas adds
    }
    return columns, [column.name for column in schema if pa.types.is_dictionary(column.type)]


def _labeled_columns(data: bytes, format: str) -> _Columns:
    """Stata and SPSS store codes, and a label for each. The labels are kept."""
    import pyreadstat

    read = pyreadstat.read_dta if format == formats.STATA else pyreadstat.read_sav
    _, about = read(io.BytesIO(data), metadataonly=True)
    rows, width = about.number_rows or 0, len(about.column_names)
    check_size(rows + SPARE_ROWS, width)
    check_unpacked(rows * sum(about.variable_storage_width.values()))
    # An SPSS file need not state its number of rows.
    frame, _ = read(io.BytesIO(data), row_limit=rows or min(MAX_ROWS, 2 * MAX_CELLS // width) + 1)
    columns, categories = {}, []
    for name in about.column_names:
        columns[name] = pa.array(frame[name], from_pandas=True)
        if labels := about.variable_value_labels.get(name):
            codes = columns[name].dictionary_encode()
            found, unlabeled = codes.dictionary.to_pylist(), codes.dictionary.cast(pa.string()).to_pylist()
            texts = [labels.get(code, text) for code, text in zip(found, unlabeled, strict=True)]
            columns[name] = pa.DictionaryArray.from_arrays(codes.indices, pa.array(texts, pa.string()))
            if labels.keys() >= set(found):
                categories.append(name)
    return columns, categories


def _grid(columns: dict[str, pa.Array], categories: list[str], format: str, options: ReadOptions) -> Grid:
    rows = max(map(len, columns.values()), default=0)
    if not rows:
        raise InputError("The file has a header and no rows of data.")
    check_size(rows + SPARE_ROWS, len(columns))
    check_unpacked(sum(map(_unpacked_size, columns.values())))
    texts: dict[str, pd.Series] = {}
    stored = {}
    for given, values in columns.items():
        name = tidy(given) or f"Column {len(texts) + 1}"
        if name in texts:
            raise InputError(f"Two columns are called {quoted(name)}. Rename one.")
        # Arrow writes the shortest text that gives the same number back.
        cells = pc.utf8_trim_whitespace(values.cast(pa.large_string())).fill_null("")
        texts[name] = pd.Series(pd.array(cells, dtype="str"), index=np.arange(rows) + 1)
        stored[name] = np.full(rows, not pa.types.is_string(values.type) and not pa.types.is_large_string(values.type))
    decisions = replace(options, separator=None, sheet=None, skip_lines=0, header=True)
    return Grid(texts, format, decisions, stored, tuple(map(tidy, categories)))


def _unpacked_size(values: pa.Array) -> int:
    if not pa.types.is_dictionary(values.type):
        return int(values.nbytes)
    lengths = pc.binary_length(values.dictionary.cast(pa.large_string()))
    return int(pc.sum(lengths.take(values.indices)).as_py() or 0)
