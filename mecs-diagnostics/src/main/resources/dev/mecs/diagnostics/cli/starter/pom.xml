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
    </plugins>
  </build>
</project>
