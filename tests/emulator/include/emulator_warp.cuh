/* The functions at which threads meet. */
#pragma once
#include "emulator.h"

#include <string.h>

inline void __syncthreads()
{
    emulator_meet_block(0);
}

inline int __syncthreads_count(int vote)
{
    return emulator_meet_block(vote);
}

inline int __syncthreads_or(int vote)
{
    return emulator_meet_block(vote) > 0;
}

inline void __syncwarp(unsigned mask = ~0U)
{
    emulator_meet_warp(COLLECTIVE_SYNC, mask, 0);
}

inline unsigned __ballot_sync(unsigned mask, int vote)
{
    return emulator_meet_warp(COLLECTIVE_VOTE, mask, vote != 0)->nonzero;
}

inline int __any_sync(unsigned mask, int vote)
{
    return __ballot_sync(mask, vote) != 0;
}

inline int __all_sync(unsigned mask, int vote)
{
    return __ballot_sync(mask, !vote) == 0;
}

template <typename T> inline uint64_t emulator_bits(T value)
{
    static_assert(sizeof(T) <= sizeof(uint64_t));
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof value);
    return bits;
}

template <typename T> inline unsigned __match_any_sync(unsigned mask, T value)
{
    const Meeting *meeting = emulator_meet_warp(COLLECTIVE_MATCH, mask, emulator_bits(value));
    unsigned same = 0;
    for (int lane = 0; lane < EMULATOR_WARP_SIZE; lane++)
        same |= unsigned(meeting->value[lane] == emulator_bits(value)) << lane;
    return same & meeting->present;
}

template <typename T> inline T emulator_shuffle(Collective collective, unsigned mask, T value, int from_lane)
{
    memcpy(&value, &emulator_meet_warp(collective, mask, emulator_bits(value))->value[from_lane], sizeof value);
    return value;
}

template <typename T> inline T __shfl_sync(unsigned mask, T value, int from, int width = EMULATOR_WARP_SIZE)
{
    return emulator_shuffle(COLLECTIVE_SHUFFLE, mask, value, (emulator_lane & -width) | (from & (width - 1)));
}

template <typename T> inline T __shfl_xor_sync(unsigned mask, T value, int bits, int width = EMULATOR_WARP_SIZE)
{
    const int lane = emulator_lane, from = lane ^ (bits & (EMULATOR_WARP_SIZE - 1));
    return emulator_shuffle(COLLECTIVE_SHUFFLE_XOR, mask, value, from <= (lane | (width - 1)) ? from : lane);
}

template <typename T> inline T __shfl_up_sync(unsigned mask, T value, unsigned by, int width = EMULATOR_WARP_SIZE)
{
    const int lane = emulator_lane, from = lane - int(by % EMULATOR_WARP_SIZE);
    return emulator_shuffle(COLLECTIVE_SHUFFLE_UP, mask, value, from >= (lane & -width) ? from : lane);
}

template <typename T> inline T __shfl_down_sync(unsigned mask, T value, unsigned by, int width = EMULATOR_WARP_SIZE)
{
    const int lane = emulator_lane, from = lane + int(by % EMULATOR_WARP_SIZE);
    return emulator_shuffle(COLLECTIVE_SHUFFLE_DOWN, mask, value, from <= (lane | (width - 1)) ? from : lane);
}
