// The baseline of the commands that read captures: libpcap reads every frame, and nothing is done with it.
#include <pcap/pcap.h>

#include <array>
#include <cstdio>

int main(int argc, char** argv) {
  std::array<char, PCAP_ERRBUF_SIZE> reason{"usage: bare_pcap_loop CAPTURE..."};
  unsigned long long frames = 0;
  for (int at = 1; at < argc || at == 1; ++at) {
    pcap_t* capture = at < argc ? pcap_open_offline(argv[at], reason.data()) : nullptr;
    if (capture == nullptr) {
      std::fprintf(stderr, "%s\n", reason.data());
      return 2;
    }
    pcap_pkthdr* header = nullptr;
    const u_char* data = nullptr;
    while (pcap_next_ex(capture, &header, &data) == 1) ++frames;
    pcap_close(capture);
  }
  std::printf("%llu frames\n", frames);
}
