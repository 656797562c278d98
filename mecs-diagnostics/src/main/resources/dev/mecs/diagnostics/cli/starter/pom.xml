<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>game</groupId>
  <artifactId>@NAME@</artifactId>
  <version>1.0-SNAPSHOT</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <mecs.version>@VERSION@</mecs.version>
    <exec.mainClass>game.Main</exec.mainClass>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.mecs</groupId>
      <artifactId>mecs-runtime</artifactId>
      <version>${mecs.version}</version>
    </dependency>
@LIBRARIES@
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <plugins>
      <!-- The compiler plugin watches only Java files. This makes it compile again when a prefab file changes. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <id>prefabs</id>
            <phase>initialize</phase>
            <goals><goal>run</goal></goals>
            <configuration>
              <target>
                <dependset>
                  <sources>
                    <fileset dir="src/main/prefabs"/>
                    <dirset dir="src/main/prefabs"/>
                  </sources>
                  <targetfileset dir="target/classes" includes="**/*.class" erroronmissingdir="false"/>
                </dependset>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
        <configuration>
          <annotationProcessorPaths>
            <path>
              <groupId>dev.mecs</groupId>
              <artifactId>mecs-processor</artifactId>
              <version>${mecs.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compilerArgs>
                <arg>-Amecs.prefabs=${project.basedir}/src/main/prefabs</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <!-- Otherwise the next plugin would start from its own earlier result, and keep old libraries. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <!-- mvn package makes one jar of the game and its libraries, which java -jar runs. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <goals><goal>shade</goal></goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/*.MF</exclude>
                    <exclude>META-INF/*.SF</exclude>
                    <exclude>META-INF/*.RSA</exclude>
                    <exclude>META-INF/*.DSA</exclude>
                    <exclude>META-INF/io.netty.versions.properties</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <Main-Class>${exec.mainClass}</Main-Class>
                    <Multi-Release>true</Multi-Release>
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- mvn -q -Pdev runs the game, and reloads it whenever a file is saved. -->
    <profile>
      <id>dev</id>
      <properties>
        <dev.options/>
        <exec.args/>
      </properties>
      <dependencies>
        <dependency>
          <groupId>dev.mecs</groupId>
          <artifactId>mecs-processor</artifactId>
          <version>${mecs.version}</version>
          <scope>runtime</scope>
        </dependency>
      </dependencies>
      <build>
        <defaultGoal>exec:exec@dev</defaultGoal>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>dev</id>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <inheritIo>true</inheritIo>
                  <commandlineArgs>-classpath %classpath dev.mecs.processor.dev.DevMode ${dev.options} ${exec.mainClass} ${exec.args}</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- mvn -Papp verify also makes an application in target/app, with the part of the JDK that it needs. -->
    <profile>
      <id>app</id>
      <properties>
        <app.modules>java.logging,java.management,jdk.crypto.ec,jdk.unsupported</app.modules>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <executions>
              <execution>
                <id>app</id>
                <phase>verify</phase>
                <goals><goal>run</goal></goals>
                <configuration>
                  <target>
                    <delete dir="target/app"/>
                    <copy file="target/${project.build.finalName}.jar" todir="target/app-input" overwrite="true"/>
                    <exec executable="${java.home}/bin/jpackage" failonerror="true">
                      <arg line="--type app-image --name ${project.artifactId} --dest target/app"/>
                      <arg line="--input target/app-input --main-jar ${project.build.finalName}.jar"/>
                      <arg line="--add-modules ${app.modules} --java-options --enable-native-access=ALL-UNNAMED"/>
                    </exec>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
