-- Prints a PostgreSQL database's routines, types and implicit casts, in the lines that FactTable reads. Each comes
-- with its schema, by which a caller chooses. What has a separator of those lines in a name is left out.
WITH spelling AS (
  SELECT t.oid,
         CASE WHEN n.nspname = 'pg_catalog' THEN '' ELSE quote_ident(n.nspname) || '.' END
         || CASE WHEN n.nspname = 'pg_catalog' AND e.typname NOT IN ('any', 'bit', 'char') THEN e.typname::text
                 ELSE quote_ident(e.typname) END
         || CASE WHEN e.oid = t.oid THEN '' ELSE '[]' END AS name
  FROM pg_catalog.pg_type AS t
  LEFT JOIN pg_catalog.pg_type AS a ON a.oid = t.typelem AND a.typarray = t.oid
  JOIN pg_catalog.pg_type AS e ON e.oid = coalesce(a.oid, t.oid)
  JOIN pg_catalog.pg_namespace AS n ON n.oid = e.typnamespace
  WHERE e.typname || n.nspname !~ '[\t\n,:]'
), routine AS (
  SELECT p.oid, p.proname, p.pronargdefaults, n.nspname, r.name AS result, a.inputs, a.outputs,
         CASE WHEN p.prokind = 'w' THEN 'WINDOW' WHEN p.prokind = 'f' THEN 'FUNCTION'
              WHEN g.aggkind = 'n' THEN 'AGGREGATE' ELSE 'ORDERED_SET' END AS kind,
         concat_ws(',',
           CASE WHEN p.provolatile = 'v' OR s.provolatile = 'v' THEN 'VOLATILE' END,
           CASE WHEN p.proisstrict THEN 'STRICT' END,
           CASE WHEN p.proleakproof THEN 'LEAKPROOF' END,
           -- The catalogs do not say which functions never fail.
           CASE WHEN n.nspname = 'pg_catalog' AND p.proname ~ ('^(jsonb_(object_field|array_element|extract_path)(_text)?'
                  || '|jsonb_(contains|contained|exists|exists_any|exists_all|typeof|eq|ne)'
                  || '|array_(length|lower|upper|ndims)|cardinality|enum_(eq|ne)'
                  || '|network_(sub|subeq|sup|supeq|overlap)|ts_match_(vq|qv)|num_(non)?nulls'
                  || '|isempty|(lower|upper)_in[cf]|range_(contains|contains_elem|contained_by|overlaps))$') THEN 'TOTAL' END,
           -- An immutable function promises to read nothing. The built-in ones that do read are known by name.
           CASE WHEN n.nspname = 'pg_catalog' THEN
                  CASE WHEN p.proname ~ '^(pg_|lo_|lo(read|write)|binary_upgrade|brin_|gin_|currtid|set_config|(next|curr|set|last)val)|_to_xml|^ts_(stat|rewrite)$'
                        AND p.provolatile <> 'i' AND p.proname !~ '^pg_(typeof|size_pretty|column_size|collation_for|has_role|input_)'
                       THEN 'READS_TABLES' END
                WHEN p.provolatile <> 'i' OR s.provolatile <> 'i' THEN 'READS_TABLES' END,
           CASE WHEN n.nspname = 'pg_catalog' AND (p.proname ~ '^(current_setting|has_.*_privilege|pg_has_role|row_security_active)$'
                  OR p.proname = 'age' AND p.pronargs = 1) THEN 'READS_THE_SESSION' END,
           CASE WHEN p.proretset THEN 'RETURNS_SET' END,
           CASE WHEN p.provariadic <> 0 THEN 'VARIADIC' END) AS traits
  FROM pg_catalog.pg_proc AS p
  JOIN pg_catalog.pg_namespace AS n ON n.oid = p.pronamespace
  JOIN spelling AS r ON r.oid = p.prorettype
  LEFT JOIN pg_catalog.pg_aggregate AS g ON g.aggfnoid = p.oid
  LEFT JOIN pg_catalog.pg_proc AS s ON s.oid = g.aggtransfn AND n.nspname <> 'pg_catalog'
  JOIN (SELECT p.oid,
               string_agg(coalesce(a.name, '') || ':' || t.name, ',' ORDER BY a.place) FILTER (WHERE coalesce(a.mode, 'i') IN ('i', 'b', 'v')) AS inputs,
               string_agg(coalesce(a.name, '') || ':' || t.name, ',' ORDER BY a.place) FILTER (WHERE a.mode IN ('o', 'b', 't')) AS outputs
        FROM pg_catalog.pg_proc AS p
        LEFT JOIN LATERAL unnest(coalesce(p.proallargtypes, p.proargtypes::oid[]), p.proargmodes, p.proargnames)
             WITH ORDINALITY AS a (type, mode, name, place) ON TRUE
        LEFT JOIN spelling AS t ON t.oid = a.type
        GROUP BY p.oid
        HAVING bool_and(a.place IS NULL OR (t.name <> 'internal' AND coalesce(a.name, '') !~ '[\t\n,:]') IS TRUE)) AS a ON a.oid = p.oid
  WHERE p.prokind <> 'p' AND r.name !~ '^(internal|(event_)?trigger|\w+_handler)$' AND p.proname !~ '[\t\n]'
)
SELECT nspname AS schema, concat_ws(E'\t', 'r', proname, nspname, kind, traits, pronargdefaults, coalesce(inputs, ''), result, outputs) AS line
FROM routine
UNION ALL
SELECT n.nspname, concat_ws(E'\t', 'r', o.oprname, n.nspname, 'OPERATOR',
         concat_ws(',', nullif(regexp_replace(r.traits, ',?VARIADIC', ''), ''),
           CASE WHEN EXISTS (SELECT FROM pg_catalog.pg_amop AS m
                             JOIN pg_catalog.pg_opclass AS c ON c.opcfamily = m.amopfamily AND c.opcdefault
                             JOIN pg_catalog.pg_am AS am ON am.oid = m.amopmethod AND am.amname = 'btree'
                             WHERE m.amopopr IN (o.oid, o.oprnegate)) THEN 'COMPARES' END),
         0, concat_ws(',', ':' || a.name, ':' || b.name), r.result)
FROM pg_catalog.pg_operator AS o
JOIN pg_catalog.pg_namespace AS n ON n.oid = o.oprnamespace
JOIN routine AS r ON r.oid = o.oprcode
LEFT JOIN spelling AS a ON a.oid = o.oprleft
JOIN spelling AS b ON b.oid = o.oprright
UNION ALL
SELECT n.nspname, rtrim(concat_ws(E'\t', 't', t.typname, n.nspname, s.name, t.typcategory,
         CASE WHEN t.typispreferred THEN 'preferred' ELSE '' END,
         CASE t.typtype WHEN 'd' THEN 'domain' WHEN 'e' THEN 'enum' WHEN 'c' THEN 'record' ELSE '' END,
         coalesce(part.name, CASE t.typname WHEN 'hstore' THEN 'text' ELSE '' END),
         CASE t.typtype
           WHEN 'e' THEN (SELECT CASE WHEN bool_and(enumlabel !~ '[\t\n,]') THEN string_agg(enumlabel, ',' ORDER BY enumsortorder) END
                          FROM pg_catalog.pg_enum WHERE enumtypid = t.oid)
           WHEN 'c' THEN fields.list END), E'\t')
FROM pg_catalog.pg_type AS t
JOIN pg_catalog.pg_namespace AS n ON n.oid = t.typnamespace
JOIN spelling AS s ON s.oid = t.oid AND s.name NOT LIKE '%[]'
LEFT JOIN pg_catalog.pg_class AS c ON c.oid = t.typrelid
LEFT JOIN pg_catalog.pg_range AS g ON g.rngtypid = t.oid
LEFT JOIN pg_catalog.pg_range AS m ON (to_jsonb(m) ->> 'rngmultitypid')::oid = t.oid
LEFT JOIN spelling AS part ON part.oid = coalesce(nullif(t.typbasetype, 0), nullif(t.typelem, 0), g.rngsubtype, m.rngtypid)
LEFT JOIN (SELECT a.attrelid, string_agg(a.attname || ':' || f.name, ',' ORDER BY a.attnum) AS list
           FROM pg_catalog.pg_attribute AS a
           JOIN pg_catalog.pg_class AS c ON c.oid = a.attrelid AND c.relkind = 'c'
           LEFT JOIN spelling AS f ON f.oid = a.atttypid
           WHERE a.attnum > 0 AND NOT a.attisdropped
           GROUP BY a.attrelid
           HAVING bool_and(f.name IS NOT NULL AND a.attname !~ '[\t\n,:]')) AS fields ON fields.attrelid = t.typrelid
WHERE (t.typtype <> 'c' OR fields.list IS NOT NULL) AND (t.typtype <> 'd' OR part.name IS NOT NULL)
UNION ALL
SELECT CASE WHEN a.name || b.name LIKE '%.%' OR c.oid >= 16384 THEN '' ELSE 'pg_catalog' END, concat_ws(E'\t', 'c', a.name, b.name)
FROM pg_catalog.pg_cast AS c
JOIN spelling AS a ON a.oid = c.castsource
JOIN spelling AS b ON b.oid = c.casttarget
WHERE c.castcontext = 'i' AND c.castsource <> c.casttarget
