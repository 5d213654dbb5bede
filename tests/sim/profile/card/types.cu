/* How many requests a value takes depends on what the compiler knows of its alignment. */
#include "card.h"

struct Loose {
    float a, b, c, d;
};
struct __align__(16) Aligned
{
    float a, b, c, d;
};
struct Pair {
    double re, im;
};
struct Pixel {
    unsigned char r, g, b;
};
struct Particle {
    float x, y, z, vx, vy, vz;
};

__global__ void float4_by_fields(const float4 *in, float4 *out)
{
    float4 v = in[INDEX];
    v.x *= 2, v.y += 1, v.z -= v.x, v.w *= v.y;
    out[INDEX] = v;
}

__global__ void float4_in_place(const float4 *in, float *out)
{
    out[INDEX] = in[INDEX].x + in[INDEX].y * in[INDEX].z + in[INDEX].w;
}

__global__ void float4_by_cast(const float *in, float *out)
{
    float4 v = reinterpret_cast<const float4 *>(in)[INDEX];
    reinterpret_cast<float4 *>(out)[INDEX] = make_float4(v.w + 1, v.z * 2, v.y - 1, v.x * 3);
}

__global__ void four_floats(const float *in, float *out)
{
    const float *mine = in + 4 * INDEX;
    out[INDEX] = mine[0] + mine[1] + mine[2] + mine[3];
}

__global__ void float2_swap(const float2 *in, float2 *out)
{
    float2 v = in[INDEX];
    out[INDEX] = make_float2(v.y, v.x);
}

__global__ void float3_length(const float3 *in, float *out)
{
    float3 v = in[INDEX];
    out[INDEX] = sqrtf(v.x * v.x + v.y * v.y + v.z * v.z);
}

__global__ void loose_copy(const Loose *in, Loose *out)
{
    out[INDEX] = in[INDEX];
}
__global__ void aligned_copy(const Aligned *in, Aligned *out)
{
    out[INDEX] = in[INDEX];
}
__global__ void pair_copy(const Pair *in, Pair *out)
{
    out[INDEX] = in[INDEX];
}

__global__ void loose_two_fields(const Loose *in, float *out)
{
    Loose v = in[INDEX];
    out[INDEX] = v.a + v.b;
}

__global__ void aligned_sum(const Aligned *in, float *out)
{
    Aligned v = in[INDEX];
    out[INDEX] = v.a + v.b + v.c + v.d;
}

__global__ void particles_move(Particle *particles, float dt)
{
    Particle *p = &particles[INDEX];
    p->x += p->vx * dt;
    p->y += p->vy * dt;
    p->z += p->vz * dt;
}

__global__ void pixels_to_grey(const Pixel *in, unsigned char *out)
{
    Pixel p = in[INDEX];
    out[INDEX] = (77 * p.r + 150 * p.g + 29 * p.b) >> 8;
}

__global__ void uchar4_invert(const uchar4 *in, uchar4 *out)
{
    uchar4 p = in[INDEX];
    out[INDEX] = make_uchar4(255 - p.x, 255 - p.y, 255 - p.z, p.w);
}

__global__ void shorts_reversed(const short *in, short *out)
{
    out[INDEX] = in[N - 1 - INDEX];
}
__global__ void daxpy(double a, const double *x, double *y)
{
    y[INDEX] += a * x[INDEX];
}

void launch_types(Buffers b)
{
    int blocks = N / 2 / BLOCK;
    float4_by_fields<<<blocks, BLOCK>>>((float4 *)b.in, (float4 *)b.out);
    float4_in_place<<<blocks, BLOCK>>>((float4 *)b.in, b.out);
    float4_by_cast<<<blocks, BLOCK>>>(b.in, b.out);
    four_floats<<<blocks, BLOCK>>>(b.in, b.out);
    float2_swap<<<blocks, BLOCK>>>((float2 *)b.in, (float2 *)b.out);
    float3_length<<<blocks, BLOCK>>>((float3 *)b.in, b.out);
    loose_copy<<<blocks, BLOCK>>>((Loose *)b.in, (Loose *)b.out);
    aligned_copy<<<blocks, BLOCK>>>((Aligned *)b.in, (Aligned *)b.out);
    pair_copy<<<blocks, BLOCK>>>((Pair *)b.in, (Pair *)b.out);
    loose_two_fields<<<blocks, BLOCK>>>((Loose *)b.in, b.out);
    aligned_sum<<<blocks, BLOCK>>>((Aligned *)b.in, b.out);
    particles_move<<<blocks, BLOCK>>>((Particle *)b.out, 0.5f);
    pixels_to_grey<<<blocks, BLOCK>>>((Pixel *)b.in, (unsigned char *)b.out);
    uchar4_invert<<<blocks, BLOCK>>>((uchar4 *)b.in, (uchar4 *)b.out);
    shorts_reversed<<<blocks, BLOCK>>>((short *)b.in, (short *)b.out);
    daxpy<<<blocks, BLOCK>>>(0.5, (double *)b.in, (double *)b.out);
}
