/** The MECS runtime. Games use {@link dev.mecs.runtime}, tools its schema, and generated code its SPI. */
@SuppressWarnings("requires-automatic")
module dev.mecs.runtime {
    requires transitive dev.mecs.annotations;
    requires static transitive org.jspecify;
    requires chronicle.core;
    requires java.management;
    requires jdk.unsupported;
    requires static chronicle.bytes;
    requires static io.netty.buffer;
    requires static io.netty.codec.classes.quic;
    requires static io.netty.common;
    requires static io.netty.handler;
    requires static io.netty.transport;
    requires static java.net.http;
    requires static jdk.jfr;
    requires static micrometer.core;

    exports dev.mecs.runtime;
    exports dev.mecs.runtime.bytes;
    exports dev.mecs.runtime.net;
    exports dev.mecs.runtime.schema;
    exports dev.mecs.runtime.spi;
}
