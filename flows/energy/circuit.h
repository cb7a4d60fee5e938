// A cycle-based, zero-delay simulation of a netlist, whose work is proportional to its switching.
//
// Every cell output and flip-flop is a node with a truth table over up to six literals; a literal is
// twice a node's number, plus 1 if inverted. Node 0 is the constant 0. Inputs come first, then
// flip-flops by clock domain, then logic in topological order.
#pragma once

#include <cstdint>
#include <vector>

using Literal = uint32_t;

// The flip-flops behind one clock gate, or in domain 0 behind none. They fill whole 64-node words.
struct Domain {
    uint32_t parent, first_word, end_word;
    std::vector<Literal> enables;
    bool running = true;
    double cycles = 0;
};

struct ReadPort {
    Literal enable, reset;
    bool enable_over_reset;
    std::vector<Literal> address, data, reset_value, sees_write;
};

struct WritePort {
    std::vector<Literal> address, enables, data;
};

struct Memory {
    uint32_t words, width, offset;
    std::vector<uint8_t> bits;
    std::vector<ReadPort> reads;
    std::vector<WritePort> writes;
};

class Circuit {
public:
    struct Node {
        uint64_t table = 0;
        double toggles = 0, high = 0;
        uint32_t first_load = 0;
        uint8_t pattern = 0, value = 0;
    };

    std::vector<Node> nodes;
    std::vector<Domain> domains;
    std::vector<Memory> memories;
    double now = 0, weight = 0;  // time passes by `weight` in each cycle, and a toggle counts that much
    uint64_t work = 0;           // pins that have switched

    void resize(uint32_t count, uint32_t first_logic) {
        nodes.resize(count + 1);
        loads_of_.resize(count);
        stale_.resize((count + 63) / 64);
        first_logic_word_ = first_logic / 64;
    }

    void define(uint32_t node, uint64_t table, const std::vector<Literal> &inputs) {
        nodes[node].table = table;
        for (size_t pin = 0; pin < inputs.size(); pin++) {
            nodes[node].pattern |= (inputs[pin] & 1) << pin;
            loads_of_[inputs[pin] / 2].push_back(node << 6 | 1 << pin);
        }
        stale_[node / 64] |= (table >> nodes[node].pattern & 1) << node % 64;
    }

    void link() {
        for (size_t node = 0; node < loads_of_.size(); node++) {
            loads_.insert(loads_.end(), loads_of_[node].begin(), loads_of_[node].end());
            nodes[node + 1].first_load = loads_.size();
        }
        loads_of_ = {};
        clocked_.resize(first_logic_word_);
    }

    bool value(Literal literal) const { return nodes[literal / 2].value ^ (literal & 1); }

    void set_input(uint32_t node, bool level) {
        if (nodes[node].value != level) toggle(node);
    }

    void set_flip_flop(uint32_t node, bool level) {
        if (nodes[node].value == level) return;
        stale_[node / 64] ^= uint64_t{1} << node % 64;
        toggle(node);
    }

    void settle() {
        for (size_t word = first_logic_word_; word < stale_.size(); word++) {
            while (uint64_t bits = stale_[word]) {
                stale_[word] = bits & (bits - 1);
                toggle(64 * word + __builtin_ctzll(bits));
            }
        }
    }

    // The rising edge. Returns whether any state changed.
    bool clock() {
        uint64_t any = 0;
        for (Domain &domain : domains) {
            bool enabled = domain.enables.empty();
            for (Literal enable : domain.enables) enabled |= value(enable);
            domain.running = enabled && (&domain == domains.data() || domains[domain.parent].running);
            for (uint32_t word = domain.first_word; word < domain.end_word; word++) {
                any |= clocked_[word] = domain.running ? stale_[word] : 0;
            }
        }
        read_data_.clear();
        for (Memory &memory : memories) any |= access(memory);
        pass(1);
        for (uint32_t word = 0; word < first_logic_word_; word++) {
            stale_[word] ^= clocked_[word];
            for (uint64_t bits = clocked_[word]; bits; bits &= bits - 1) toggle(64 * word + __builtin_ctzll(bits));
        }
        for (uint32_t node : read_data_) toggle(node);
        return any || !read_data_.empty();
    }

    // Lets cycles go by in which nothing but the clocks switch.
    void pass(uint64_t cycles) {
        now += weight * cycles;
        for (Domain &domain : domains) domain.cycles += domain.running * weight * cycles;
    }

    double time_high(uint32_t node) const { return nodes[node].high + nodes[node].value * now; }

private:
    void toggle(uint32_t index) {
        Node &node = nodes[index];
        node.toggles += weight;
        node.high += (2 * node.value - 1) * now;
        node.value ^= 1;
        const uint32_t *load = loads_.data() + node.first_load, *end = loads_.data() + nodes[index + 1].first_load;
        work += end - load;
        for (; load != end; load++) {
            uint32_t target = *load >> 6;
            Node &driven = nodes[target];
            uint8_t before = driven.pattern, after = driven.pattern = before ^ (*load & 63);
            stale_[target / 64] ^= ((driven.table >> before ^ driven.table >> after) & 1) << target % 64;
        }
    }

    uint32_t word_at(const Memory &memory, const std::vector<Literal> &address) const {
        uint32_t number = 0;
        for (size_t bit = 0; bit < address.size(); bit++) number |= value(address[bit]) << bit;
        return number - memory.offset;
    }

    void read(const Memory &memory, const ReadPort &port) {
        bool enabled = value(port.enable), resets = value(port.reset) && (enabled || !port.enable_over_reset);
        if (!enabled && !resets) return;
        uint32_t word = word_at(memory, port.address);
        for (uint32_t bit = 0; bit < memory.width; bit++) {
            bool level = word < memory.words && memory.bits[size_t{word} * memory.width + bit];
            for (size_t i = 0; i < memory.writes.size(); i++) {
                const WritePort &write = memory.writes[i];
                if (port.sees_write[i] && value(write.enables[bit]) && word_at(memory, write.address) == word) {
                    level = value(write.data[bit]);
                }
            }
            if (resets) level = port.reset_value[bit];
            if (level != value(port.data[bit])) read_data_.push_back(port.data[bit] / 2);
        }
    }

    bool access(Memory &memory) {
        for (const ReadPort &port : memory.reads) read(memory, port);
        bool changed = false;
        for (const WritePort &port : memory.writes) {
            uint32_t word = word_at(memory, port.address);
            for (uint32_t bit = 0; word < memory.words && bit < memory.width; bit++) {
                if (!value(port.enables[bit])) continue;
                uint8_t &stored = memory.bits[size_t{word} * memory.width + bit];
                changed |= stored != value(port.data[bit]);
                stored = value(port.data[bit]);
            }
        }
        return changed;
    }

    std::vector<std::vector<uint32_t>> loads_of_;
    std::vector<uint32_t> loads_, read_data_;  // a load is its node times 64, plus its pin's bit
    std::vector<uint64_t> stale_, clocked_;    // a node is stale while its table and its value disagree
    uint32_t first_logic_word_ = 0;
};
