// As ggml's gated activations, on float4.
KERNEL void swiglu(global float4* mixed, global const float4* gates, global const float4* x) {
  const size_t at = get_global_id(0);
  const float4 gate = gates[at];
  mixed[at] = gate / (1 + exp(-gate)) * x[at];
}
