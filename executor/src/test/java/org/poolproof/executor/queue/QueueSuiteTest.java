package org.poolproof.executor.queue;

import com.google.common.collect.testing.QueueTestSuiteBuilder;
import com.google.common.collect.testing.TestStringQueueGenerator;
import com.google.common.collect.testing.features.CollectionFeature;
import com.google.common.collect.testing.features.CollectionSize;
import java.util.Collections;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import junit.framework.Test;
import junit.framework.TestCase;
import junit.framework.TestSuite;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** guava-testlib's suite for {@link Queue}. */
class QueueSuiteTest {
    @TestFactory
    Stream<DynamicNode> keepsTheQueueContract() {
        return Stream.of(
                suite("default", filled(SegmentedQueue::new)),
                suite("bounded, a segment for each element", filled(() -> new SegmentedQueue<>(100, 1, 0))),
                suite("with taken slots ahead and holes between", QueueSuiteTest::worn));
    }

    private static Function<String[], Queue<String>> filled(Supplier<Queue<String>> empty) {
        return elements -> {
            Queue<String> queue = empty.get();
            Collections.addAll(queue, elements);
            return queue;
        };
    }

    private static Queue<String> worn(String[] elements) {
        Queue<String> queue = new SegmentedQueue<>(100, 2, 0);
        queue.add("taken");
        queue.remove();
        for (String element : elements) {
            Collections.addAll(queue, element, "hole", "hole", "hole");
        }
        queue.removeIf("hole"::equals);
        return queue;
    }

    private static DynamicNode suite(String name, Function<String[], Queue<String>> factory) {
        return toJupiter(QueueTestSuiteBuilder.using(new TestStringQueueGenerator() {
                    @Override
                    protected Queue<String> create(String[] elements) {
                        return factory.apply(elements);
                    }
                })
                .named(name)
                .withFeatures(CollectionFeature.GENERAL_PURPOSE, CollectionFeature.KNOWN_ORDER, CollectionSize.ANY)
                .createTestSuite());
    }

    private static DynamicNode toJupiter(Test test) {
        if (test instanceof TestSuite suite) {
            return DynamicContainer.dynamicContainer(
                    suite.getName(), Collections.list(suite.tests()).stream().map(QueueSuiteTest::toJupiter));
        }
        TestCase single = (TestCase) test;
        return DynamicTest.dynamicTest(single.getName(), single::runBare);
    }
}
