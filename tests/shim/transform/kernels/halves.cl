// Operations on halves, which half_test.cpp lists in the same order.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void halves(global const half* in, global half* out) {
  const half a = in[2 * get_global_id(0)];
  const half b = sub_group_shuffle(in[2 * get_global_id(0) + 1], get_sub_group_local_id());
  const half4 both = (half4)(vload2(get_global_id(0), in), b, a);
  half whole;
  const half results[] = {a + b,
                          a * b,
                          a / b,
                          -a,
                          (both - both.wzyx * (half)0).y,
                          sqrt(a),
                          fmax(both, b).x,
                          a < b,
                          select(both, both.yxwz, both > both.yxwz).x,
                          convert_half_rtz((float)a * 1.0009f),
                          convert_half4_rtp(convert_int4_sat(both) * 3).x,
                          nextafter(a, b),
                          nextafter(both, both.yxwz).x,
                          isnormal(a),
                          modf(a, &whole),
                          whole};
  vstore16(vload16(0, results), get_global_id(0), out);
}
