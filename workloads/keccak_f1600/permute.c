#include "kernels.h"

keccak_state state;

void op_permute(void)
{
    keccak_f1600(&state);
}
