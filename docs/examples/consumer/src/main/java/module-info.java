module com.example.consumer {
    requires com.darkcollective.relix.optimizer;
}
