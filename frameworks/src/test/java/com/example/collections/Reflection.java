package com.example.collections;

import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Calls libraries by name, as their major versions share no binary interface. */
final class Reflection {
  private Reflection() {}

  static boolean exists(String className) {
    return Reflection.class.getResource("/" + className.replace('.', '/') + ".class") != null;
  }

  static Class<?> type(String className) {
    return unchecked(() -> Class.forName(className));
  }

  static Object constant(String className, String field) {
    return unchecked(() -> type(className).getField(field).get(null));
  }

  static Object construct(String className, Object... arguments) {
    var constructor = choose(Stream.of(type(className).getConstructors()), className, arguments);
    return unchecked(() -> constructor.newInstance(arguments));
  }

  /** Calls a method of an object, or a static one of a class. */
  static Object call(Object target, String name, Object... arguments) {
    Class<?> owner = target instanceof Class<?> type ? type : target.getClass();
    Stream<Method> named =
        Stream.concat(Stream.of(owner.getMethods()), Stream.of(owner.getDeclaredMethods()))
            .filter(m -> m.getName().equals(name));
    Method method = choose(named, owner.getName() + "." + name, arguments);
    method.setAccessible(true);
    return unchecked(() -> method.invoke(target, arguments));
  }

  /** What an iterator of any library gives. */
  static Iterator<Object> drain(Object iterator) {
    List<Object> all = new ArrayList<>();
    while ((Boolean) call(iterator, "hasNext")) {
      all.add(call(iterator, "next"));
    }
    return all.iterator();
  }

  /** The overload that takes the arguments, and has the most primitive parameters. */
  private static <T extends Executable> T choose(Stream<T> all, String name, Object[] arguments) {
    return all.filter(each -> takes(each.getParameterTypes(), arguments))
        .max(Comparator.comparingLong(Reflection::primitiveParameters))
        .orElseThrow(() -> new AssertionError(name + " takes no " + Arrays.toString(arguments)));
  }

  private static long primitiveParameters(Executable method) {
    return Stream.of(method.getParameterTypes()).filter(Class::isPrimitive).count();
  }

  private static boolean takes(Class<?>[] parameters, Object[] arguments) {
    return parameters.length == arguments.length
        && IntStream.range(0, parameters.length).allMatch(i -> takes(parameters[i], arguments[i]));
  }

  private static boolean takes(Class<?> parameter, Object argument) {
    return argument == null
        ? !parameter.isPrimitive()
        : MethodType.methodType(parameter).wrap().returnType().isInstance(argument);
  }

  private interface Call<T> {
    T run() throws ReflectiveOperationException;
  }

  private static <T> T unchecked(Call<T> call) {
    try {
      return call.run();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
