/* half, bfloat16, complex numbers, and the maths that C lacks. */
#include "checks.h"

#include <cmath>
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

static __global__ void use_small_floats(const float *in, unsigned short *bits, half *sum,
                                        float *out)
{
    bits[threadIdx.x] = __half_as_ushort(__float2half(in[threadIdx.x]));
    atomicAdd(sum, __shfl_xor_sync(0xff, __int2half_rn((int)threadIdx.x), 1));
    if (threadIdx.x > 0) return;
    half2 pair = __hfma2(__floats2half2_rn(1.5F, -2), __float2half2_rn(4), __float2half2_rn(0.25F));
    out[0] = __low2float(pair) + 100 * __high2float(pair);
    out[1] = __half2float(half(2048.0F) + half(in[0])); /* the 1 is lost */
    out[2] =
        __bfloat162float(__float2bfloat16(in[0] * 259)); /* a tie, which goes to the even one */
}

int check_small_floats(void)
{
    const float values[] = {1, -2.5F, 65504, 65520, 0x1p-24F, 0x1p-25F, 2049, 2051};
    const unsigned short want[] = {0x3c00, 0xc100, 0x7bff, 0x7c00, 1, 0, 0x6800, 0x6802};
    Managed<float> in(8), out(3);
    Managed<unsigned short> bits(8);
    Managed<half> sum(1);
    for (int i = 0; i < 8; i++) in[i] = values[i];
    sum[0] = __float2half(0);
    use_small_floats<<<1, 8>>>(in.at, bits.at, sum.at, out.at);
    CLAIM(!cudaDeviceSynchronize());
    for (int i = 0; i < 8; i++) CLAIM(bits[i] == want[i]);
    CLAIM(__half2float(sum[0]) == 28 && out[0] == -768.75F && out[1] == 2048 && out[2] == 260);
    for (unsigned short all = 0; all <= 0x7c00; all++)
        CLAIM(__half_as_ushort(__float2half(__half2float(__ushort_as_half(all)))) == all);
    return 0;
}

static __global__ void use_maths(double *out, float one)
{
    cuDoubleComplex z = cuCdiv(cuCmul(make_cuDoubleComplex(3, 4), make_cuDoubleComplex(1, -2)),
                               make_cuDoubleComplex(0, 2));
    const double results[] = {
        erf(erfinv(0.3 * one)),
        erf(erfinv(-0.99)),
        normcdfinv(0.975),
        erfc(erfcinv(1e-30)) * 1e30,
        erfcx(200.0),
        cyl_bessel_i0(2.0),
        cyl_bessel_i1(2.0),
        norm4d(1, 2, 2, 4),
        cuCreal(z),
        cuCimag(z),
        __fdiv_ru(one, 3) - __fdiv_rd(one, 3),
        (double)__float2ll_rd(-2.5F * one),
        (double)__dp4a(0x01ff0203, 0x01020304,
                       __dp4a(make_char4(1, -2, 3, 4), make_char4(5, 6, 1, 1), 1))};
    for (size_t i = 0; i < sizeof results / sizeof *results; i++) out[i] = results[i];
}

int check_maths(void)
{
    const double want[] = {0.3,
                           -0.99,
                           1.959963984540054,
                           1,
                           0.0028209126572120466,
                           2.279585302336067,
                           1.590636854637329,
                           5,
                           -1,
                           -5.5,
                           0x1p-25,
                           -3,
                           18};
    Managed<double> out(sizeof want / sizeof *want);
    use_maths<<<1, 1>>>(out.at, 1);
    CLAIM(!cudaDeviceSynchronize());
    for (size_t i = 0; i < sizeof want / sizeof *want; i++)
        CLAIM(std::fabs(out[i] / want[i] - 1) < 1e-12);
    return 0;
}
