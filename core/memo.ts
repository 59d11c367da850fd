/**
 * Remembers values up to a total weight of `capacity`; by default each weighs 1. When full it drops
 * values at random: work that goes round a few more keys than fit then still finds most of them,
 * where dropping the oldest, or all, would find none.
 */
export function boundedMemo<Value>(
  capacity: number,
  weigh: (value: Value) => number = () => 1,
): (key: string, compute: () => Value) => Value {
  const values = new Map<string, Value>();
  const entries: { key: string; weight: number }[] = [];
  let total = 0;

  function dropOne(): void {
    const index = Math.floor(Math.random() * entries.length);
    const [dropped, last] = [entries[index], entries.pop()];
    if (!dropped || !last) return;
    if (dropped !== last) entries[index] = last;
    values.delete(dropped.key);
    total -= dropped.weight;
  }

  return (key, compute) => {
    let value = values.get(key);
    if (value === undefined) {
      value = compute();
      const weight = weigh(value);
      total += weight;
      while (total > capacity && entries.length > 0) dropOne();
      values.set(key, value);
      entries.push({ key, weight });
    }
    return value;
  };
}
