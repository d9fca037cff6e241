package dev.heapql.spark;

import java.io.Serializable;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;

/** What a task needs besides its dump. Hadoop's configuration is large, and so is broadcast. */
record TaskSettings(QuerySpec query, Broadcast<SerializableConfiguration> hadoop)
    implements Serializable {}
