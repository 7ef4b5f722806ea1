cisdex_layer(query)
target_link_libraries(cisdex_query PUBLIC cisdex::schema PRIVATE cisdex::store fmt::fmt)
