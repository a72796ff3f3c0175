/* For kernels that have no 8-bit products, and so keep inputs and weights in 16 bits. The including
 * file defines Shorts. */

typedef int16_t Input, Weight;

SPECIALISED void shorts_store_inputs(Input *out, Shorts a, Shorts b)
{
    shorts_store(out, a);
    shorts_store(out + SHORT_COLUMNS, b);
}
