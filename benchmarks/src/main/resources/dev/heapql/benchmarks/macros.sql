-- Functions for the clauses of targets.txt and the other tables of cases.

-- The full name of one of the workloads' classes.
create macro workload(name) as 'dev.heapql.benchmarks.workload.' || name;

-- The address in a cell such as java.util.HashMap@0x1f00, or the first one in a line of text.
create macro address_in(text) as try_cast(regexp_extract(text, '0x[0-9a-f]+') as bigint);

-- Whether CSV and TSV write a text as it is.
create macro is_plain(text) as regexp_full_match(text, '\w[\w .@-]*');

-- What an order alone keeps alive, with compressed references. That is itself, an Instant, a
-- BigDecimal, and an ArrayList with its array; for each line item, that and a String of 20
-- characters; and its id, where no map has that as a key.
create macro order_bytes(status, lines, has_needle) as
  56 + 24 + 40 + 24 + 56 + lines * (40 + 24 + 40) + if(status = 'CANCELLED', 24 + 40, 0) + if(has_needle, 16, 0);
