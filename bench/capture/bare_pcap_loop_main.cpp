// The baseline of `inspect`: libpcap reads every frame, and nothing is done with it.
#include <pcap/pcap.h>

#include <array>
#include <cstdio>

int main(int argc, char** argv) {
  std::array<char, PCAP_ERRBUF_SIZE> reason{"usage: bare_pcap_loop CAPTURE"};
  pcap_t* capture = argc == 2 ? pcap_open_offline(argv[1], reason.data()) : nullptr;
  if (capture == nullptr) {
    std::fprintf(stderr, "%s\n", reason.data());
    return 2;
  }
  unsigned long long frames = 0;
  pcap_pkthdr* header = nullptr;
  const u_char* data = nullptr;
  while (pcap_next_ex(capture, &header, &data) == 1) ++frames;
  pcap_close(capture);
  std::printf("%llu frames\n", frames);
}
