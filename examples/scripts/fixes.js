// For each leaked Activity: the references to clear, and the bytes that doing so would free.
//   heapql DUMP -f examples/scripts/fixes.js

const leaked = heap.query('instances(Activity where destroyed and reachability = STRONG)');

table(leaked.map(({object: screen}) => ({
  screen: screen.class,
  clear: heap.query('cuts($screen)', {screen}).map(cut => cut.field).toArray().join(', '),
  frees: heap.query('select sum(shallow) bytes from freed(cuts($screen))', {screen}).first().bytes,
})));
