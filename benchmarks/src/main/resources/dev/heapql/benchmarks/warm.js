// Runs a query several times, reads every cell, and reports each time as --timing does. Then it
// prints the cells that the last run read.
let result, rows;
for (let run = 0; run < heap.params.runs; run++) {
  const start = Date.now();
  result = heap.query(heap.params.query);
  rows = [];
  for (const row of result) {
    rows.push(Object.values(row));
  }
  printErr(`time: ${Date.now() - start} ms`);
}
result.doubts.forEach((doubt) => printErr(doubt));
const columns = result.columns;
const named = (cells) => Object.fromEntries(cells.map((cell, i) => [columns[i], cell]));
table(rows.length > 0 ? rows.values().map(named) : result);
