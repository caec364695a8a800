package org.poolproof.explorer.schedule;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.poolproof.explorer.schedule.Schedule.Order;
import org.poolproof.explorer.schedule.Schedule.Verb;

/** Every point that one thread has come to, in order, and those at which a debugger has something to do. */
final class Track {

    /** Each is a {@link Place}, the text of one, or the {@link Verb} that runs the thread to a point without a place. */
    private final List<Object> points = new ArrayList<>();

    private final Map<Object, Object> interned = new HashMap<>();

    /** What is to be done as the thread leaves the point of each index. */
    private final TreeMap<Integer, List<Order>> stops = new TreeMap<>();

    /** The index of the point that the orders so far lead to. */
    private int reached = -1;

    int add(Object point) {
        points.add(interned.computeIfAbsent(point, same -> same));
        return last();
    }

    int last() {
        return points.size() - 1;
    }

    void stopAt(int index) {
        stops.computeIfAbsent(index, same -> new ArrayList<>());
    }

    void onLeaving(int index, Verb verb, long number) {
        onLeaving(index, new Order(verb, "", number));
    }

    void onLeaving(int index, Order order) {
        stops.computeIfAbsent(index, same -> new ArrayList<>()).add(order);
    }

    /** The orders that take the thread on to the point of index {@code target}; none if it is past that. */
    List<Order> ordersTo(int target) {
        List<Order> orders = new ArrayList<>();
        while (reached < target) {
            Integer stop = stops.higherKey(reached);
            int next = stop == null ? target : Math.min(stop, target);
            orders.addAll(stops.getOrDefault(reached, List.of()));
            orders.add(runTo(next));
            reached = next;
        }
        return orders;
    }

    /** What is still to be done where the thread stands. */
    List<Order> lastOrders() {
        return stops.getOrDefault(reached, List.of());
    }

    private Order runTo(int index) {
        Object point = points.get(index);
        if (point instanceof Verb verb) {
            return new Order(verb, "", 0);
        }
        long times = points.subList(reached + 1, index + 1).stream()
                .filter(point::equals)
                .count();
        return new Order(Verb.RUN_TO, point instanceof Place place ? place.text() : (String) point, times);
    }
}
