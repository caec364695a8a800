package org.poolproof.explorer.vm;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Type;
import org.poolproof.explorer.code.Classes;
import org.poolproof.explorer.code.GuestClass;
import org.poolproof.explorer.value.Values;

/** The objects that are the same in every state and stand for something else: literals, classes and handles. */
public final class Constants {
    /** What a {@code Class} object stands for: an internal name, or a primitive type's keyword. */
    public record Mirror(String name) {}

    private final Classes classes;
    private final BaseHeap base;
    private final Map<GuestClass, Map<Object, HeapObject>> known = new HashMap<>();
    private final Map<String, HeapObject> mirrors = new HashMap<>();

    Constants(Classes classes, BaseHeap base) {
        this.classes = classes;
        this.base = base;
    }

    /** The one pinned object of this type that stands for {@code payload}. No constructor runs. */
    public HeapObject of(GuestClass type, Object payload) {
        return known.computeIfAbsent(type, key -> new HashMap<>()).computeIfAbsent(payload, key -> create(type, key));
    }

    /** The same, with these values in its fields. They must be constants too. */
    public HeapObject of(GuestClass type, Object payload, Map<String, Object> fields) {
        HeapObject object = of(type, payload);
        fields.forEach((name, value) -> object.loadedSlots()[HeapObject.slotOf(type.field(name))] = value);
        return object;
    }

    /** The one array of these classes, which nothing may write. */
    public HeapObject mirrors(List<String> names) {
        HeapObject array = of(classes.named("[Ljava/lang/Class;"), List.copyOf(names));
        Object[] slots = HeapObject.emptySlots(names.size(), Values.NULL);
        for (int i = 0; i < names.size(); i++) {
            slots[HeapObject.FIRST + i] = mirror(names.get(i));
        }
        array.slots = slots;
        return array;
    }

    private HeapObject create(GuestClass type, Object payload) {
        HeapObject object = base.create(true);
        object.type = type;
        object.slots = HeapObject.emptySlots(type.instanceFields());
        object.payload = payload;
        return object;
    }

    /** The one sealed array without elements. */
    public HeapObject emptyArray() {
        return of(classes.sealedArray(), List.of());
    }

    /** The interned string. */
    public HeapObject string(String text) {
        HeapObject string = of(classes.named(Strings.STRING), text);
        if (string.loadedSlots()[HeapObject.FIRST].equals(Values.NULL)) {
            Strings.fill(string, text, create(classes.named("[B"), text));
        }
        return string;
    }

    public HeapObject mirror(GuestClass type) {
        return mirror(type.name());
    }

    /** The class is not loaded until something is asked about it. */
    public HeapObject mirror(String name) {
        HeapObject mirror = mirrors.get(name);
        if (mirror == null) {
            GuestClass type = classes.named("java/lang/Class");
            mirror = create(type, new Mirror(name));
            mirrors.put(name, mirror);
            if (name.charAt(0) == '[') {
                mirror.loadedSlots()[HeapObject.slotOf(type.field("componentType"))] =
                        mirror(Classes.nameOf(Type.getType(name.substring(1))));
            }
        }
        return mirror;
    }
}
