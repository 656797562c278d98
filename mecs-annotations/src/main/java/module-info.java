/** The annotations that declare a MECS game. */
module dev.mecs.annotations {
    exports dev.mecs.annotations;
}
