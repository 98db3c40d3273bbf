# Writes the Parquet files beside it, which hold what DuckDB cannot write. Run it in this folder; it needs pyarrow.
from datetime import datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq


def write(name, columns, **options):
    pq.write_table(pa.table(dict(columns)), name, store_schema=False, compression="none", **options)


wide = pa.decimal256(76, 38)
most = Decimal("9" * 38 + "." + "9" * 38)
write("wide-decimals.parquet", [
    ("id", [1, 2, 3]),
    ("amount", pa.array([most, Decimal("-0.05"), None], wide)),
    ("parts", pa.array([[{"net": Decimal("1e-38")}, None], [], None], pa.list_(pa.struct([("net", wide)])))),
    ("narrow", pa.array([Decimal("1.50"), None, None], pa.decimal128(5, 2))),
])

cased = pa.struct([("x", pa.int8()), ("X", pa.int8()), ("", pa.int8())])
write("odd-names.parquet", [
    ("id", [1]),
    ("ID", [2]),
    ("", [3]),
    ("list", pa.array([[{"x": 4, "X": 5, "": 6}]], pa.list_(cased))),
    ("map", pa.array([[("k", {"x": 7, "X": 8})]], pa.map_(pa.string(), cased))),
    ("unnamed", pa.array([{"": 9}])),
])

write("int96.parquet", [
    ("id", [1, 2]),
    ("fine", pa.array([1600000000123456789, None], pa.timestamp("ns"))),
    ("far", pa.array([{"at": datetime(9999, 12, 31)}, {"at": datetime(1, 1, 1, 1)}])),
], use_deprecated_int96_timestamps=True)

write("not-json.parquet", [
    ("id", [1]),
    ("doc", pa.array(['1,"private":2'], pa.json_())),
], write_statistics=False)

write("loose-json.parquet", [
    ("id", [1, 2, 3]),
    ("doc", pa.array(["NaN", '{"a":1,"a":2}', "[1]"], pa.json_())),
])

write("not-utf8.parquet", [
    ("id", [1]),
    ("text", pa.array([b"private-\xff"]).view(pa.string())),
], write_statistics=False)
