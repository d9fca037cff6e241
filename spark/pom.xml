<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.heapql</groupId>
    <artifactId>heapql-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>heapql-spark</artifactId>
  <description>A data source for Apache Spark that runs a query on each of many dumps.</description>

  <properties>
    <!-- Spark's own, for its parser of SQL. -->
    <antlr.version>4.9.3</antlr.version>
  </properties>

  <dependencies>
    <!-- First, so that its versions of the libraries that Spark has too are the ones to be shaded. -->
    <dependency>
      <groupId>dev.heapql</groupId>
      <artifactId>heapql-engine</artifactId>
      <exclusions>
        <!-- The grammar's jar has its own copy. -->
        <exclusion>
          <groupId>org.antlr</groupId>
          <artifactId>antlr4-runtime</artifactId>
        </exclusion>
        <!-- Native code cannot be relocated, and every Spark has this library. -->
        <exclusion>
          <groupId>com.github.luben</groupId>
          <artifactId>zstd-jni</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- The oldest Spark that the jar serves. It names no class of Scala, and so serves any Scala. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.12</artifactId>
      <version>3.5.10</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.heapql</groupId>
      <artifactId>heapql-engine</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- One jar, in which Spark's own versions of a library cannot take the place of ours. Kotlin
             and Shark, which Spark lacks, keep their packages: relocating them would also rewrite
             the names by which HeapQL finds their classes in a dump. -->
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <artifactSet>
                <excludes>
                  <exclude>org.jetbrains:annotations</exclude>
                  <exclude>org.jspecify:jspecify</exclude>
                </excludes>
              </artifactSet>
              <relocations>
                <relocation>
                  <pattern>com.google.protobuf.</pattern>
                  <shadedPattern>dev.heapql.shaded.com.google.protobuf.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>it.unimi.dsi.fastutil.</pattern>
                  <shadedPattern>dev.heapql.shaded.it.unimi.dsi.fastutil.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>okio.</pattern>
                  <shadedPattern>dev.heapql.shaded.okio.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.commons.codec.</pattern>
                  <shadedPattern>dev.heapql.shaded.org.apache.commons.codec.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.commons.compress.</pattern>
                  <shadedPattern>dev.heapql.shaded.org.apache.commons.compress.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.commons.io.</pattern>
                  <shadedPattern>dev.heapql.shaded.org.apache.commons.io.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.commons.lang3.</pattern>
                  <shadedPattern>dev.heapql.shaded.org.apache.commons.lang3.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.tukaani.xz.</pattern>
                  <shadedPattern>dev.heapql.shaded.org.tukaani.xz.</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/versions/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>dev.heapql.spark.RankLeaks</mainClass>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE.txt</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <!-- The tests run on the finished jar. -->
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- What spark-submit would open to Spark. -->
          <argLine>
            --add-opens=java.base/java.nio=ALL-UNNAMED
            --add-opens=java.base/java.net=ALL-UNNAMED
            --add-opens=java.base/java.lang.invoke=ALL-UNNAMED
            --add-opens=java.base/java.util=ALL-UNNAMED
            --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
            --add-opens=java.base/sun.util.calendar=ALL-UNNAMED
            -XX:TieredStopAtLevel=1
          </argLine>
          <environmentVariables>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
            <SPARK_LOCAL_HOSTNAME>localhost</SPARK_LOCAL_HOSTNAME>
          </environmentVariables>
          <excludedEnvironmentVariables>LOCAL_DIRS,SPARK_LOCAL_DIRS</excludedEnvironmentVariables>
          <systemPropertyVariables>
            <heapql.spark.jar>${project.build.directory}/${project.build.finalName}.jar</heapql.spark.jar>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
