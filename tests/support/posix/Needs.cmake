find_package(OpenSSL REQUIRED COMPONENTS Crypto)
target_link_libraries(test_support PRIVATE OpenSSL::Crypto)
