package org.poolproof.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CtlTest {
    @Test
    void theConstantsAreThoseOfTheManual() {
        assertEquals(29, Ctl.COUNT_BITS);
        assertEquals(536_870_911, Ctl.CAPACITY);
        assertEquals(
                List.of(0xE0000000, 0x00000000, 0x20000000, 0x40000000, 0x60000000),
                Stream.of(RunState.values()).map(RunState::bits).toList());
    }

    @ParameterizedTest
    @EnumSource
    void unpackingGivesBackWhatWasPacked(RunState state) {
        for (int count : new int[] {0, 1, Ctl.CAPACITY - 1, Ctl.CAPACITY}) {
            int word = Ctl.ctlOf(state.bits(), count);
            assertEquals(count, Ctl.workerCountOf(word));
            assertEquals(state.bits(), Ctl.runStateOf(word));
            assertSame(state, RunState.of(word));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0x80000000, 0xA0000001, 0xC0000000})
    void theThreeUnusedPatternsNameNoState(int word) {
        String message = assertThrows(IllegalArgumentException.class, () -> RunState.of(word))
                .getMessage();
        assertTrue(message.endsWith(Integer.toHexString(word)), message);
    }
}
