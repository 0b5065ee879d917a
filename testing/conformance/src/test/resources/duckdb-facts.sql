-- Prints DuckDB's built-in functions, and how its types widen, in the lines that FactTable reads.
WITH spelling (own, name) AS (
  VALUES ('BOOLEAN', 'bool'), ('TINYINT', 'int2'), ('UTINYINT', 'int2'), ('SMALLINT', 'int2'), ('USMALLINT', 'int4'),
         ('INTEGER', 'int4'), ('UINTEGER', 'int8'), ('BIGINT', 'int8'), ('FLOAT', 'float4'), ('DOUBLE', 'float8'),
         ('VARCHAR', 'text'), ('DATE', 'date'), ('TIME', 'time'), ('TIMESTAMP', 'timestamp'), ('INTERVAL', 'interval'),
         ('TIMESTAMP WITH TIME ZONE', 'timestamptz'), ('UUID', 'uuid'), ('JSON', 'json'), ('BLOB', 'blob'),
         ('VARCHAR[]', 'varchar[]'), ('BIGINT[]', 'bigint[]'), ('DOUBLE[]', 'double[]'), ('JSON[]', 'json[]'),
         ('T', 'anyelement'), ('T[]', 'anyarray')
), routine AS (
  SELECT f.*, function_type = 'macro' AS is_macro,
         -- A macro has the traits of what it calls.
         (SELECT list(DISTINCT {kind: g.function_type, stability: g.stability, name: g.function_name}) FROM duckdb_functions() AS g
          WHERE list_contains(regexp_extract_all(f.macro_definition, '(\w+)"?\(', 1), g.function_name)) AS calls
  FROM duckdb_functions() AS f
  WHERE function_type IN ('scalar', 'aggregate', 'macro') AND internal AND function_name NOT LIKE '\_\_%' ESCAPE '\'
    AND NOT list_contains(parameter_types, 'LAMBDA') AND NOT coalesce(contains(macro_definition, 'unnest('), FALSE)
), parameter AS (
  SELECT routine.*, (
    SELECT string_agg(':' || CASE WHEN p.own IN ('DECIMAL', 'HUGEINT', 'UBIGINT', 'UHUGEINT') THEN 'numeric'
                                  WHEN p.own = 'ANY[]' THEN 'anyarray'
                                  WHEN p.own IS NULL OR p.own IN ('ANY', 'K', 'V') OR regexp_matches(p.own, '^(MAP|STRUCT|UNION|LIST)|]$') AND s.name IS NULL THEN '"any"'
                                  ELSE coalesce(s.name, lower(p.own)) END, ',' ORDER BY p.place)
    FROM unnest(parameter_types || CASE WHEN varargs IS NULL THEN [] ELSE ['ANY'] END) WITH ORDINALITY AS p (own, place)
    LEFT JOIN spelling AS s USING (own)) AS inputs
  FROM routine
)
SELECT DISTINCT concat_ws(chr(9), 'r', function_name, 'pg_catalog',
         CASE WHEN function_type = 'aggregate' OR (NOT contains(macro_definition, 'SELECT') AND list_contains([c.kind FOR c IN calls], 'aggregate')) THEN 'AGGREGATE'
              WHEN regexp_matches(function_name, '^\w') THEN 'FUNCTION' ELSE 'OPERATOR' END,
         concat_ws(',',
           CASE WHEN stability = 'VOLATILE' OR list_contains([c.stability FOR c IN calls], 'VOLATILE') THEN 'VOLATILE' END,
           CASE WHEN function_name IN ('currval', 'getenv', 'json_serialize_plan', 'nextval', 'stats')
                  OR regexp_matches(macro_definition, 'FROM (duckdb_|pragma_)') THEN 'READS_TABLES' END,
           CASE WHEN varargs IS NOT NULL THEN 'VARIADIC' END),
         CASE WHEN varargs IS NULL THEN 0 ELSE 1 END, coalesce(inputs, ''),
         -- The catalog gives no type for a macro, nor the digits of a decimal, nor what further arguments add.
         coalesce(CASE WHEN varargs IS NULL OR s.name NOT LIKE 'any%' THEN s.name END, 'undetermined')) AS line
FROM parameter LEFT JOIN spelling AS s ON s.own = return_type
UNION
-- The parser turns this into a call, so the catalog lacks it.
SELECT concat_ws(chr(9), 'r', '->', 'pg_catalog', 'OPERATOR', '', 0, ':"any",:"any"', 'json')
UNION
SELECT concat_ws(chr(9), 'c', a, unnest(b))
FROM (VALUES ('int2', ['int4', 'int8', 'numeric', 'float4', 'float8']), ('int4', ['int8', 'numeric', 'float4', 'float8']),
             ('int8', ['numeric', 'float4', 'float8']), ('numeric', ['float4', 'float8']), ('float4', ['float8']),
             ('date', ['timestamp', 'timestamptz']), ('timestamp', ['timestamptz']), ('text', ['json', 'varchar']),
             ('varchar', ['json', 'text']), ('json', ['text'])) AS widening (a, b)
ORDER BY line
