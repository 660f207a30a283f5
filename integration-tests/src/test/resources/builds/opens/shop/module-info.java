module shop {
    requires dev.tsubu;
    requires library;
}
