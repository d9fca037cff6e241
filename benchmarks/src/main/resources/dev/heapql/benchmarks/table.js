// Prints all the rows of a query, and reports the time as --timing does.
const start = Date.now();
table(heap.query(heap.params.query));
printErr(`time: ${Date.now() - start} ms`);
