// jstat ships no types. These are the parts in use.
declare module "jstat" {
  const jStat: {
    beta: {
      cdf(value: number, alpha: number, beta: number): number;
      inv(probability: number, alpha: number, beta: number): number;
    };
    normal: {
      cdf(value: number, mean: number, deviation: number): number;
      inv(probability: number, mean: number, deviation: number): number;
    };
    studentt: { inv(probability: number, freedom: number): number };
  };
  export default jStat;
}
