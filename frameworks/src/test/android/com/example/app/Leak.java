package com.example.app;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** The right verdict on a {@link Case} that leaks, as read from its source. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Leak {
  /** The reference that a fix takes away: a regular expression for the end of its Class.field. */
  String suspect();

  String pattern();

  /** Words that the advice must have. */
  String advice();

  /** Whether something else would still hold the object after that fix. */
  boolean alsoHeld() default false;
}
