// The price of a European call, after Black and Scholes.
float normal_share(float x) { return 0.5f + 0.5f * erf(x * M_SQRT1_2_F); }

KERNEL void options(global float* prices, global const float* spots, global const float* years,
                    float strike, float rate, float volatility) {
  const size_t at = get_global_id(0);
  const float spread = volatility * sqrt(years[at]);
  const float high = (log(spots[at] / strike) + rate * years[at]) / spread + spread / 2;
  prices[at] = spots[at] * normal_share(high) -
               strike * exp(-rate * years[at]) * normal_share(high - spread);
}
