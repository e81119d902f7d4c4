"""Runs one SQL query in DuckDB, and prints its rows as a JSON list of objects."""

import json
import sys

import duckdb

result = duckdb.sql(sys.argv[1])
json.dump([dict(zip(result.columns, row)) for row in result.fetchall()], sys.stdout)
