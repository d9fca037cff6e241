module app {
  requires dev.heapql;
}
