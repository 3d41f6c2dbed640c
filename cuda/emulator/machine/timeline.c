#include <string.h>

#include "cuda/emulator/machine/machine.h"

uint32_t settled_serial = 1, retired_serial = 1;

static Stream **streams;
static int stream_count;
static Work *pending, current;
static size_t pending_count, pending_room;
static VectorClock *host_clock, *current_clock;
static uint32_t next_serial = 1;

static Stream *add_stream(void) {
    streams = must_grow(streams, (size_t)stream_count, stream_count + 1U, sizeof *streams);
    Stream *stream = streams[stream_count] = must_allocate(1, sizeof *stream);
    stream->number = stream_count++;
    return stream;
}

Stream *legacy_stream(void) {
    return stream_count ? streams[0] : add_stream();
}

Stream *stream_new(bool is_blocking) {
    Stream *stream = NULL;
    legacy_stream();
    for (int k = 1; k < stream_count && !stream; k++)
        if (streams[k]->is_destroyed && clock_time(host_clock, (uint64_t)k) >= streams[k]->last)
            stream = streams[k];
    stream = stream ? stream : add_stream();
    clock_clear(&stream->after);
    *stream = (Stream){.number = stream->number, .is_blocking = is_blocking};
    return stream;
}

bool is_stream(const void *pointer) {
    for (int k = 0; k < stream_count; k++)
        if (streams[k] == pointer)
            return !streams[k]->is_destroyed;
    return false;
}

static uint32_t first_serial_outside(const VectorClock *clock) {
    for (size_t k = 0; k < pending_count; k++)
        if (clock_time(clock, (uint64_t)pending[k].stream->number) < pending[k].last)
            return pending[k].first;
    return next_serial;
}

/* The legacy stream and the blocking streams wait for each other. */
static void catch_up(Stream *stream) {
    clock_join(&stream->after, host_clock);
    if (stream->is_blocking)
        clock_join(&stream->after, streams[0]->after);
    for (int k = 1; stream->number == 0 && k < stream_count; k++)
        if (streams[k]->is_blocking)
            clock_join(&stream->after, streams[k]->after);
}

static bool is_after_all(const VectorClock *clock) {
    for (int k = 0; k < stream_count; k++)
        if (clock_time(clock, (uint64_t)k) < streams[k]->last)
            return false;
    return true;
}

static void make_current(Work work, VectorClock *clock) {
    current = work;
    clock_clear(&current_clock);
    clock_join(&current_clock, clock);
    settled_serial = is_after_all(clock) ? next_serial : first_serial_outside(clock);
}

static void start_again(void) {
    host_wait_for_device();
    for_each_allocation(history_free);
    for (int k = 0; k < stream_count; k++) {
        clock_clear(&streams[k]->after);
        streams[k]->last = streams[k]->kernel = 0;
    }
    clock_clear(&host_clock);
    next_serial = retired_serial = 1;
}

void work_begin(Work work, uint32_t count) {
    if (count > UINT32_MAX - next_serial)
        start_again();
    Stream *stream = work.stream;
    catch_up(stream);
    work.first = next_serial;
    work.last = next_serial + count - 1;
    make_current(work, stream->after);
    next_serial += count;
    stream->last = work.last;
    stream->kernel = work.call == NULL ? work.first : 0;
    clock_raise(&stream->after, (uint64_t)stream->number, work.last);
    if (pending_count == pending_room) {
        pending = must_grow(pending, pending_room, pending_room * 2 + 16, sizeof *pending);
        pending_room = pending_room * 2 + 16;
    }
    pending[pending_count++] = work;
}

void host_work_begin(void) {
    make_current((Work){next_serial, next_serial, .call = "the host"}, host_clock);
}

const Work *current_work(void) {
    return &current;
}

const Work *work_of(uint32_t serial) {
    if (serial >= current.first)
        return &current;
    size_t low = 0;
    for (size_t high = pending_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (pending[middle].last < serial)
            low = middle + 1;
        else
            high = middle;
    }
    return low < pending_count && pending[low].first <= serial ? &pending[low] : NULL;
}

bool is_before_current_work(uint32_t serial) {
    const Work *work = serial < settled_serial ? NULL : work_of(serial);
    return !work ||
           (work->stream && clock_time(current_clock, (uint64_t)work->stream->number) >= serial);
}

void stream_mark(Stream *stream, VectorClock **mark) {
    catch_up(stream);
    clock_clear(mark);
    clock_join(mark, stream->after);
}

void host_wait(VectorClock *mark) {
    clock_join(&host_clock, mark);
    size_t kept = 0;
    for (size_t k = 0; k < pending_count; k++)
        if (clock_time(host_clock, (uint64_t)pending[k].stream->number) < pending[k].last)
            pending[kept++] = pending[k];
    pending_count = kept;
    retired_serial = kept ? pending[0].first : next_serial;
    unwatch_finished();
}

void host_wait_for_stream(Stream *stream) {
    catch_up(stream);
    host_wait(stream->after);
}

void host_wait_for_device(void) {
    for (int k = 0; k < stream_count; k++)
        clock_join(&host_clock, streams[k]->after);
    host_wait(NULL);
}
