# MECS itself needs no rule. These are for the libraries that it uses.

# Netty's native library finds classes by name, and Netty reads the annotations and type arguments of its handlers.
-keep class io.netty.** { *; }
-keepattributes RuntimeVisibleAnnotations, Signature, InnerClasses, EnclosingMethod

# These refer to optional libraries, which a game may lack.
-dontwarn io.netty.**, net.openhft.**, io.micrometer.**, org.jspecify.**

# ProGuard does not know that the methods of these handles take any arguments.
-dontwarn java.lang.invoke.VarHandle, java.lang.invoke.MethodHandle
