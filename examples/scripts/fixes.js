// For each leaked Activity: the references to clear, and the bytes that doing so would free.
//   heapql DUMP -f examples/scripts/fixes.js

function fixFor(screen) {
  try {
    const cuts = heap.query('cuts($screen)', {screen}).toArray();
    const freed = heap.query('select sum(shallow) bytes from freed(cuts($screen))', {screen});
    const clear = cuts.map(cut => `${cut.source}.${cut.field}`).join(', ');
    return {clear, frees: freed.first().bytes};
  } catch (error) {
    // Java code cannot always let go: a JNI global, for one, is native code's to delete.
    return {clear: error.message.split('\n').at(-1), frees: null};
  }
}

const leaked = heap.query('instances(Activity where destroyed and reachability = STRONG)');
table(leaked.map(({object: screen}) => ({screen: screen.class, ...fixFor(screen)})));
