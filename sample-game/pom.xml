<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.mecs</groupId>
    <artifactId>mecs-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>sample-game</artifactId>
  <name>MECS samples</name>
  <description>Sample games and benchmarks.</description>

  <properties>
    <!-- The samples are not published. -->
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
    <main.class>dev.mecs.sample.Samples</main.class>
    <mecs.assets>${project.basedir}/src/main/assets/pickups.sql</mecs.assets>
    <mecs.prefabs>${project.basedir}/src/main/prefabs</mecs.prefabs>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.mecs</groupId>
      <artifactId>mecs-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>dev.mecs</groupId>
      <artifactId>mecs-diagnostics</artifactId>
    </dependency>
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx-backend-lwjgl3</artifactId>
      <version>${gdx.version}</version>
      <!-- The samples make no sound. -->
      <exclusions>
        <exclusion>
          <groupId>org.lwjgl</groupId>
          <artifactId>lwjgl-openal</artifactId>
        </exclusion>
        <exclusion>
          <groupId>com.badlogicgames.jlayer</groupId>
          <artifactId>jlayer</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.jcraft</groupId>
          <artifactId>jorbis</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx-platform</artifactId>
      <version>${gdx.version}</version>
      <classifier>natives-desktop</classifier>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.googlecode.lanterna</groupId>
      <artifactId>lanterna</artifactId>
      <version>3.1.5</version>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-native-quic</artifactId>
      <version>${netty.version}</version>
      <classifier>linux-x86_64</classifier>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-native-quic</artifactId>
      <version>${netty.version}</version>
      <classifier>linux-aarch_64</classifier>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-native-quic</artifactId>
      <version>${netty.version}</version>
      <classifier>osx-x86_64</classifier>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-native-quic</artifactId>
      <version>${netty.version}</version>
      <classifier>osx-aarch_64</classifier>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-codec-native-quic</artifactId>
      <version>${netty.version}</version>
      <classifier>windows-x86_64</classifier>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
      <version>${micrometer.version}</version>
    </dependency>
    <!-- For the soak's tick times. Micrometer brings it too. -->
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
      <version>2.2.2</version>
    </dependency>
    <!-- Only so that the reactor builds the processor first. -->
    <dependency>
      <groupId>dev.mecs</groupId>
      <artifactId>mecs-processor</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.microsoft.playwright</groupId>
      <artifactId>playwright</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>sample-game</finalName>
    <plugins>
      <!-- The compiler plugin watches only Java files. Deleting the classes that are older makes it compile again. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <phase>initialize</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <dependset>
                  <srcfileset file="${mecs.assets}"/>
                  <sources>
                    <fileset dir="${mecs.prefabs}"/>
                    <dirset dir="${mecs.prefabs}"/>
                  </sources>
                  <targetfileset dir="${project.build.outputDirectory}" includes="**/*.class" erroronmissingdir="false"/>
                </dependset>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>

      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs combine.children="append">
                <!-- No processor claims picocli's annotations. -->
                <arg>-Xlint:-processing</arg>
                <arg>-Amecs.assets=${mecs.assets}</arg>
                <arg>-Amecs.prefabs=${mecs.prefabs}</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>dev.mecs</groupId>
                  <artifactId>mecs-processor</artifactId>
                  <version>${project.version}</version>
                </path>
                <path>
                  <groupId>org.xerial</groupId>
                  <artifactId>sqlite-jdbc</artifactId>
                  <version>${sqlite.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
          </execution>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.build.testSourceDirectory}</root>
                <!-- The tests that drive a browser, and their harness. -->
                <root>${project.basedir}/src/browser/java</root>
                <root>${project.basedir}/../mecs-diagnostics/src/harness/java</root>
                <!-- The tests that play over a simulated network, and that network. -->
                <root>${project.basedir}/src/online/java</root>
                <root>${project.basedir}/../integration-tests/src/test/java/dev/mecs/transport</root>
              </compileSourceRoots>
            </configuration>
          </execution>
        </executions>
      </plugin>

      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>

      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>${main.class}</mainClass>
                  <manifestEntries>
                    <!-- LWJGL has classes for newer JDKs, and those warn of native libraries unless this allows them. -->
                    <Multi-Release>true</Multi-Release>
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                  </manifestEntries>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
              </transformers>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/INDEX.LIST</exclude>
                    <exclude>META-INF/io.netty.versions.properties</exclude>
                    <exclude>META-INF/native-image/**</exclude>
                    <exclude>**/module-info.class</exclude>
                  </excludes>
                </filter>
                <!-- LWJGL's jars of classes have the same hashes. -->
                <filter>
                  <artifact>org.lwjgl:*:jar:natives-*</artifact>
                  <excludes>
                    <exclude>META-INF/**/*.sha1</exclude>
                  </excludes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- mvn -q -Prun: builds everything, then runs the sample in a plain JVM. -->
    <profile>
      <id>run</id>
      <properties>
        <sample>bounce</sample>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <workingDirectory>${project.parent.basedir}</workingDirectory>
                  <commandlineArgs>-jar sample-game/target/sample-game.jar ${sample}</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- mvn -q -Pdev: builds MECS, then runs the sample in dev mode, which compiles it. -->
    <profile>
      <id>dev</id>
      <properties>
        <sample>bounce</sample>
        <dev.options/>
        <maven.main.skip>true</maven.main.skip>
      </properties>
      <dependencies>
        <dependency>
          <groupId>dev.mecs</groupId>
          <artifactId>mecs-processor</artifactId>
          <scope>runtime</scope>
        </dependency>
        <dependency>
          <groupId>org.xerial</groupId>
          <artifactId>sqlite-jdbc</artifactId>
          <scope>runtime</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>dev</id>
                <phase>compile</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <workingDirectory>${project.parent.basedir}</workingDirectory>
                  <inheritIo>true</inheritIo>
                  <commandlineArgs>-classpath %classpath dev.mecs.processor.dev.DevMode --project=sample-game -Amecs.assets=sample-game/src/main/assets/pickups.sql ${dev.options} ${main.class} ${sample}</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- mvn -q -Pbench: builds target/bench/benchmarks.jar, apart from the sample's own jar. -->
    <profile>
      <id>bench</id>
      <properties>
        <jmh.version>1.37</jmh.version>
        <main.class>org.openjdk.jmh.Main</main.class>
      </properties>
      <dependencies>
        <dependency>
          <groupId>dev.mecs</groupId>
          <artifactId>mecs-processor</artifactId>
          <scope>compile</scope>
        </dependency>
        <!-- Dev mode's benchmark compiles the samples, with their asset database. -->
        <dependency>
          <groupId>org.xerial</groupId>
          <artifactId>sqlite-jdbc</artifactId>
          <scope>runtime</scope>
        </dependency>
        <!-- Without it, javac warns about the processor's class file. -->
        <dependency>
          <groupId>com.google.auto.service</groupId>
          <artifactId>auto-service-annotations</artifactId>
          <version>1.1.1</version>
          <scope>provided</scope>
        </dependency>
        <dependency>
          <groupId>org.openjdk.jmh</groupId>
          <artifactId>jmh-core</artifactId>
          <version>${jmh.version}</version>
        </dependency>
        <dependency>
          <groupId>net.onedaybeard.artemis</groupId>
          <artifactId>artemis-odb</artifactId>
          <version>2.3.0</version>
        </dependency>
        <dependency>
          <groupId>dev.dominion.ecs</groupId>
          <artifactId>dominion-ecs-engine</artifactId>
          <version>0.9.0</version>
        </dependency>
        <dependency>
          <groupId>io.github.quillraven.fleks</groupId>
          <artifactId>Fleks-jvm</artifactId>
          <version>2.12</version>
        </dependency>
        <dependency>
          <groupId>net.openhft</groupId>
          <artifactId>chronicle-bytes</artifactId>
        </dependency>
        <dependency>
          <groupId>com.esotericsoftware</groupId>
          <artifactId>kryo</artifactId>
          <version>5.7.1</version>
        </dependency>
        <dependency>
          <groupId>com.simsilica</groupId>
          <artifactId>zay-es</artifactId>
          <version>1.4.0</version>
        </dependency>
      </dependencies>
      <build>
        <directory>${project.basedir}/target/bench</directory>
        <finalName>benchmarks</finalName>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>build-helper-maven-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>add-source</goal>
                </goals>
                <configuration>
                  <sources>
                    <source>src/jmh/java</source>
                  </sources>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <!-- The manifest of chronicle-bytes lists jars that are not beside it. -->
                    <arg>-Xlint:-path</arg>
                  </compilerArgs>
                  <annotationProcessorPaths combine.children="append">
                    <path>
                      <groupId>org.openjdk.jmh</groupId>
                      <artifactId>jmh-generator-annprocess</artifactId>
                      <version>${jmh.version}</version>
                    </path>
                  </annotationProcessorPaths>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
