// Runs a query several times, reads every cell, and reports each time as --timing does.
for (let run = 0; run < heap.params.runs; run++) {
  const start = Date.now();
  for (const row of heap.query(heap.params.query)) {
    Object.values(row);
  }
  printErr(`time: ${Date.now() - start} ms`);
}
