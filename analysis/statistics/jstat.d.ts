// jstat ships no types. These are the functions that we use.
declare module 'jstat' {
  const jStat: {
    /** The regularised incomplete beta function. */
    ibeta: (x: number, a: number, b: number) => number;
    gammaln: (x: number) => number;
    centralF: { inv: (p: number, df1: number, df2: number) => number };
    normal: Record<'inv' | 'pdf', (x: number, mean: number, sd: number) => number>;
    studentt: { inv: (p: number, df: number) => number };
    noncentralt: { cdf: (t: number, df: number, noncentrality: number) => number };
    chisquare: Record<'inv' | 'cdf', (x: number, df: number) => number>;
  };
  export default jStat;
}
