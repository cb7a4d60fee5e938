// The record of the blocks' ports. For each cycle: a bit mask of the words that changed, then those words.
#pragma once

#include <cstdint>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

class TrafficFile {
public:
    TrafficFile(const std::string &path, const char *mode) : file_(std::fopen(path.c_str(), mode)) {
        if (!file_) throw std::runtime_error("cannot open " + path);
    }
    TrafficFile(const TrafficFile &) = delete;
    ~TrafficFile() { std::fclose(file_); }

protected:
    std::FILE *file_;
    std::vector<uint32_t> words_, chunk_;
};

class TrafficWriter : TrafficFile {
public:
    TrafficWriter(const std::string &path, uint32_t words) : TrafficFile(path, "wb") {
        words_.resize(words);
        chunk_ = {words};
        put();
    }

    void write(const uint32_t *now) {
        chunk_.assign((words_.size() + 31) / 32, 0);
        for (size_t i = 0; i < words_.size(); i++) {
            if (now[i] == words_[i]) continue;
            chunk_[i / 32] |= 1u << i % 32;
            chunk_.push_back(words_[i] = now[i]);
        }
        put();
    }

private:
    void put() {
        if (std::fwrite(chunk_.data(), 4, chunk_.size(), file_) != chunk_.size()) {
            throw std::runtime_error("cannot write the record of the ports");
        }
    }
};

class TrafficReader : TrafficFile {
public:
    explicit TrafficReader(const std::string &path) : TrafficFile(path, "rb") {
        words_.resize(get());
        chunk_.resize((words_.size() + 31) / 32);
    }

    // Moves to the next cycle.
    const std::vector<uint32_t> &read() {
        for (uint32_t &mask : chunk_) mask = get();
        for (size_t i = 0; i < chunk_.size(); i++) {
            for (uint32_t mask = chunk_[i]; mask; mask &= mask - 1) words_[32 * i + __builtin_ctz(mask)] = get();
        }
        return words_;
    }

private:
    uint32_t get() {
        uint32_t word;
        if (std::fread(&word, 4, 1, file_) != 1) throw std::runtime_error("the record of the ports ends early");
        return word;
    }
};
