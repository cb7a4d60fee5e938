// The SoC's RAM. An access takes one cycle plus the wait states, and accesses do not overlap.
#pragma once

#include <vector>

#include "probe.h"

class RamPort {
public:
    RamPort(std::vector<uint32_t> &words, unsigned wait_states) : words_(words), wait_states_(wait_states) {}

    // Takes this cycle's request, and turns `answer` from this cycle's into the next one's.
    void step(RamAnswer &answer, bool req, uint32_t address, bool we = false, uint32_t be = 0,
              uint32_t wdata = 0) {
        if (req && answer.gnt) {
            cycles_left_ = wait_states_ + 1;
            // The core prefetches past the end of its code.
            if (address / 4 < words_.size()) access(words_[address / 4], we, be, wdata);
        }
        answer.rvalid = cycles_left_ == 1;
        answer.gnt = cycles_left_ <= 1;
        if (answer.rvalid) answer.rdata = last_read_;
        if (cycles_left_) cycles_left_--;
    }

private:
    void access(uint32_t &word, bool we, uint32_t be, uint32_t wdata) {
        if (!we) {
            last_read_ = word;
            return;
        }
        uint32_t mask = (be * 0x00204081u & 0x01010101u) * 0xffu;  // each strobe over its byte
        word = (word & ~mask) | (wdata & mask);
    }

    std::vector<uint32_t> &words_;
    unsigned wait_states_, cycles_left_ = 0;
    uint32_t last_read_ = 0;
};
