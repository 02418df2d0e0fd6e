brume_layer(base LINK m Threads::Threads PACKAGES libsodium jansson)
