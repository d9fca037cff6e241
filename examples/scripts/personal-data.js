// Says which fields hold e-mail addresses or card numbers, without printing any, and fails if one does.
//   heapql DUMP -f examples/scripts/personal-data.js

/** The checksum that every payment card's number has. */
function passesLuhn(digits) {
  const doubled = digit => (digit * 2) % 10 + Math.floor(digit / 5);
  const terms = [...digits].reverse().map((digit, i) => (i % 2 ? doubled(+digit) : +digit));
  return terms.reduce((sum, term) => sum + term, 0) % 10 === 0;
}
heap.define('passes_luhn', passesLuhn);

// The patterns come first, so that the script sees only the few strings that match.
const found = heap.query(String.raw`
  select "e-mail" kind, holder, count(*) n from strings(where text like "[\w.+-]+@[\w-]+\.[\w.]+")
  group by holder
  union all
  select "card", holder, count(*) from strings(where text like "\d{13,19}" and passes_luhn(text))
  group by holder`).toArray();

table(found);
heap.exitCode = found.length > 0 ? 1 : 0;
