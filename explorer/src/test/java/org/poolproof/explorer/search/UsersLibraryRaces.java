package org.poolproof.explorer.search;

import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TransferQueue;
import org.poolproof.explorer.search.Race.Outcomes;

/** As {@link LibraryRaces}, for the models that only users' pools need. */
final class UsersLibraryRaces {
    private UsersLibraryRaces() {}

    /** One thread notes what a series of calls returns. */
    abstract static class Script extends Race {
        final List<Object> log = new ArrayList<>();

        @Override
        void second() {}

        @Override
        public Object[] outcome() {
            return log.toArray();
        }
    }

    @Outcomes("false, z, x, z, y, x, null, 3")
    static class DequeEnds extends Script {
        @Override
        void first() throws InterruptedException {
            BlockingDeque<String> deque = new LinkedBlockingDeque<>(3);
            deque.add("x");
            deque.putLast("y");
            deque.push("z");
            log.add(deque.offerFirst("w", 0, TimeUnit.SECONDS));
            log.add(deque.peek());
            log.add(deque.toArray()[1]);
            log.add(deque.take());
            log.add(deque.takeLast());
            log.add(deque.pop());
            log.add(deque.pollLast());
            log.add(deque.remainingCapacity());
        }
    }

    @Outcomes("y, x")
    static class DequeOfferGoesThroughOfferLast extends Script {
        @Override
        void first() {
            BlockingDeque<String> deque = new LinkedBlockingDeque<>() {
                @Override
                public boolean offerLast(String item) {
                    return offerFirst(item);
                }
            };
            deque.offer("x");
            deque.offer("y");
            deque.drainTo(log);
        }
    }

    @Outcomes("3, 2, 1, null, true")
    static class PriorityOrder extends Script {
        @Override
        void first() throws InterruptedException {
            BlockingQueue<Integer> queue = new PriorityBlockingQueue<>(1, Comparator.comparingInt(n -> -n));
            queue.add(2);
            queue.put(3);
            queue.offer(1);
            log.add(queue.take());
            queue.drainTo(log);
            log.add(queue.poll());
            try {
                new PriorityBlockingQueue<Object>().add(this);
            } catch (ClassCastException e) {
                log.add(true);
            }
        }
    }

    @Outcomes({"true, x", "false, y"})
    static class TryTransferNeedsATaker extends Race {
        final TransferQueue<String> queue = new LinkedTransferQueue<>();

        @Override
        void first() {
            a = queue.tryTransfer("x");
            queue.offer("y");
        }

        @Override
        void second() throws InterruptedException {
            b = queue.take();
        }
    }

    @Outcomes("0, x")
    static class TransferWaitsForItsTaker extends TryTransferNeedsATaker {
        @Override
        void first() {
            try {
                queue.transfer("x");
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
            a = queue.size();
        }
    }

    @Outcomes({"true, 0", "false, 1"})
    static class Permits extends Race {
        final Semaphore permits = new Semaphore(0);

        @Override
        void first() throws InterruptedException {
            a = permits.tryAcquire(1, TimeUnit.MICROSECONDS);
        }

        @Override
        void second() throws InterruptedException {
            permits.release(2);
            permits.acquire();
            one.join();
            b = permits.availablePermits();
        }
    }

    @Outcomes({"null, x", "y, null"})
    static class OnePutIfAbsentWins extends Race {
        final ConcurrentMap<String, String> map = new ConcurrentHashMap<>();

        @Override
        void first() {
            a = map.putIfAbsent("key", "x");
        }

        @Override
        void second() {
            b = map.putIfAbsent("key", "y");
        }
    }

    @Outcomes("3, 3, false, 3, true, true, false, true, 0")
    static class MapAndKeySet extends Script {
        final ConcurrentMap<String, Integer> map = new ConcurrentHashMap<>();

        @Override
        void first() {
            map.put("k", 1);
            log.add(map.merge("k", 2, Integer::sum));
            log.add(map.computeIfAbsent("k", key -> 9));
            log.add(map.remove("k", 1));
            log.addAll(map.values());
            log.add(map.keySet().remove("k"));
            Set<Object> set = ConcurrentHashMap.newKeySet();
            log.add(set.add(this));
            log.add(set.add(this));
            log.add(set.removeIf(member -> true));
            log.add(set.size() + map.size());
        }
    }

    @Outcomes("cleaned, held, x, true, false, 120")
    static class OddsAndEnds extends Script {
        private record Pair(int number, String text) {}

        @Override
        void first() {
            Cleaner.Cleanable cleanable = Cleaner.create().register(this, () -> log.add("cleaned"));
            cleanable.clean();
            cleanable.clean();
            log.add(new WeakReference<>("held").get());
            Map<Object, String> byIdentity = new HashMap<>();
            byIdentity.put(one, "x");
            byIdentity.put(two, "y");
            log.add(byIdentity.get(one));
            log.add(new Pair(1, "x").equals(new Pair(1, "x")));
            log.add(new Pair(1, "x").equals(new Pair(1, "y")));
            log.add(TimeUnit.MINUTES.toSeconds(2));
        }
    }
}
