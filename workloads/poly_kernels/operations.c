#include "kernels.h"

poly a, b, product;

void op_ntt(void)
{
    poly_ntt(&a);
    kernel_sync();
}

void op_intt(void)
{
    poly_intt(&a);
    kernel_sync();
}

void op_basemul(void)
{
    poly_basemul(&product, &a, &b);
    kernel_sync();
}
