package dev.heapql;

/**
 * Adds to the language. A program gives extensions to {@link HeapOptions#withExtensions}; the
 * command line finds them in a jar, as {@linkplain java.util.ServiceLoader services}.
 *
 * <p>An extension is trusted code. Every session and view of the heap has what it adds, and so does
 * the baseline.
 */
@FunctionalInterface
public interface Extension {
  /** Declares what this extension adds. It is called once, before any dump is opened. */
  void register(Registrar registrar);

  /**
   * Takes the declarations of an extension. Each method throws a {@link HeapQlException} with the
   * code {@link ErrorCode#DUPLICATE_NAME} if HeapQL or another extension has the name.
   */
  interface Registrar {
    /**
     * Teaches HeapQL a collection class. A class may have a layout for each of its versions: the
     * first whose fields are all in the dump is used.
     */
    void container(ContainerLayout layout);
  }
}
