package org.poolproof.executor.support;

import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** Loads test classes as if they imported the JDK's pools in place of ours. */
final class JdkImports extends ClassLoader {
    private static final Pattern TEST_CLASS = Pattern.compile("org\\.poolproof\\..*Test(\\$.*)?");
    private static final Pattern NAMESAKE = Pattern.compile("^org/poolproof/executor/"
            + "((ThreadPoolExecutor|ScheduledThreadPoolExecutor|Executors|RejectedExecutionHandler)(\\$.*)?)$");

    static final JdkImports LOADER = new JdkImports();

    private JdkImports() {
        super(JdkImports.class.getClassLoader());
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!TEST_CLASS.matcher(name).matches()) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
            ClassWriter writer = new ClassWriter(0);
            new ClassReader(in).accept(new ClassRemapper(writer, new ToJdk()), 0);
            byte[] bytes = writer.toByteArray();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private static final class ToJdk extends Remapper {
        ToJdk() {
            super(Opcodes.ASM9);
        }

        @Override
        public String map(String internalName) {
            return NAMESAKE.matcher(internalName).replaceFirst("java/util/concurrent/$1");
        }
    }
}
