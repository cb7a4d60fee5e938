// Records one block's ports. Each entry is a number of cycles, their stratum, and the ports' words.
//
// A stratum is a kind of cycle: 0 is outside the timing. Recording stops when its budget of active
// cycles is spent, but every stratum is still counted, so that the recorded part can be weighted.
#pragma once

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

struct Recording {
    std::string path;  // empty for none
    uint32_t first_word, words, busy_mask;
    bool by_function;
    uint64_t budget;  // cycles in which a port changes or a unit in busy_mask is busy
};

struct StratumCount {
    uint64_t recorded = 0, total = 0;
};

class TrafficWriter {
public:
    explicit TrafficWriter(const Recording &recording)
        : recording_(recording), file_(recording.path, std::ios::binary), entry_(2 + recording.words) {}

    std::vector<StratumCount> strata;

    // `function` is -1 where it is unknown.
    void cycle(const uint32_t *all_ports, bool timed, uint32_t busy_units, int function) {
        bool busy = busy_units & recording_.busy_mask;
        uint32_t stratum = timed ? 1 + busy + 2 * (recording_.by_function ? function + 1 : 0) : 0;
        if (stratum >= strata.size()) strata.resize(stratum + 1);
        strata[stratum].total++;
        if (spent_ >= recording_.budget) return;
        strata[stratum].recorded++;
        const uint32_t *ports = all_ports + recording_.first_word;
        bool changed = !std::equal(entry_.begin() + 2, entry_.end(), ports);
        spent_ += timed && (changed || busy);
        if (changed || stratum != entry_[1] || entry_[0] == UINT32_MAX) {
            flush();
            entry_[1] = stratum;
            std::copy_n(ports, recording_.words, entry_.begin() + 2);
        }
        entry_[0]++;
    }

    void close() {
        flush();
        file_.close();
        if (!file_) throw std::runtime_error("cannot write " + recording_.path);
    }

private:
    void flush() {
        if (entry_[0]) file_.write(reinterpret_cast<const char *>(entry_.data()), 4 * entry_.size());
        entry_[0] = 0;
    }

    Recording recording_;
    std::ofstream file_;
    std::vector<uint32_t> entry_;
    uint64_t spent_ = 0;
};
