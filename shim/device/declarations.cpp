#include "device/declarations.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <functional>
#include <map>
#include <sstream>
#include <unordered_set>

namespace lanepack::detail {
namespace {

/// In a name or a form, `$` and a letter stand for each of that letter's values in turn. $F is the
/// name, $T the type, and $I and $U the signed and the unsigned integer of its size.
struct function_family {
  const char* names;
  const char* types;
  std::array<const char*, 6> forms;  // Any at the end are null.
  const char* attribute = ", const";
  built_in_kind kind = built_in_kind::computes;
};

namespace opencl_c {
constexpr const char* floats = "float double";
constexpr const char* integers = "char uchar short ushort int uint long ulong";
constexpr const char* numbers = "char uchar short ushort int uint long ulong float double";
constexpr const char* unary = "$T$N $F($T$N)";
constexpr const char* binary = "$T$N $F($T$N, $T$N)";
constexpr const char* ternary = "$T$N $F($T$N, $T$N, $T$N)";
constexpr const char* update = "$T $F(volatile $S $T*, $T)";
constexpr const char* count = "$T $F(volatile $S $T*)";
constexpr const char* swap = "$T $F(volatile $S $T*, $T, $T)";
constexpr built_in_kind moves_bits = built_in_kind::moves_bits;
constexpr function_family families[] = {
    {"get_work_dim", "uint", {"$T $F(void)"}},
    {"get_global_size get_global_id get_global_offset get_local_size get_local_id "
     "get_num_groups get_group_id",
     "uint",
     {"size_t $F($T)"}},
    {"barrier", "cl_mem_fence_flags", {"void $F($T)"}, ", convergent"},
    {"mem_fence read_mem_fence write_mem_fence", "cl_mem_fence_flags", {"void $F($T)"}, ""},

    {"acos acosh acospi asin asinh asinpi atan atanh atanpi cbrt ceil cos cosh cospi degrees erf "
     "erfc exp exp2 exp10 expm1 fabs floor lgamma log log2 log10 log1p logb radians rint round "
     "rsqrt sign sin sinh sinpi sqrt tan tanh tanpi tgamma trunc",
     floats,
     {unary}},
    {"atan2 atan2pi copysign fdim fmod hypot maxmag minmag nextafter pow powr remainder",
     floats,
     {binary}},
    {"fma mad", floats, {ternary}},
    {"fmax fmin", floats, {binary, "$T$V $F($T$V, $T)"}},
    {"ilogb", floats, {"int$N $F($T$N)"}},
    {"ldexp", floats, {"$T$N $F($T$N, int$N)", "$T$V $F($T$V, int)"}},
    {"pown rootn", floats, {"$T$N $F($T$N, int$N)"}},
    {"nan", floats, {"$T$N $F($U$N)"}},
    {"fract modf sincos", floats, {"$T$N $F($T$N, $W $T$N*)"}, ""},
    {"frexp lgamma_r", floats, {"$T$N $F($T$N, $W int$N*)"}, ""},
    {"remquo", floats, {"$T$N $F($T$N, $T$N, $W int$N*)"}, ""},
    {"$Qcos $Qexp $Qexp2 $Qexp10 $Qlog $Qlog2 $Qlog10 $Qrecip $Qrsqrt $Qsin $Qsqrt $Qtan",
     "float",
     {unary}},
    {"$Qdivide $Qpowr", "float", {binary}},
    {"mix", floats, {ternary, "$T$V $F($T$V, $T$V, $T)"}},
    {"step", floats, {binary, "$T$V $F($T, $T$V)"}},
    {"smoothstep", floats, {ternary, "$T$V $F($T, $T, $T$V)"}},

    {"abs", integers, {"$U$N $F($T$N)"}},
    {"abs_diff", integers, {"$U$N $F($T$N, $T$N)"}},
    {"clz popcount", integers, {unary}},
    {"add_sat hadd mul_hi rhadd rotate sub_sat", integers, {binary}},
    {"mad_hi mad_sat", integers, {ternary}},
    {"mul24", "int uint", {binary}},
    {"mad24", "int uint", {ternary}},
    {"upsample",
     "char",
     {"short$N $F(char$N, uchar$N)", "ushort$N $F(uchar$N, uchar$N)", "int$N $F(short$N, ushort$N)",
      "uint$N $F(ushort$N, ushort$N)", "long$N $F(int$N, uint$N)", "ulong$N $F(uint$N, uint$N)"}},
    {"max min", numbers, {binary, "$T$V $F($T$V, $T)"}},
    {"clamp", numbers, {ternary, "$T$V $F($T$V, $T, $T)"}},

    {"cross", floats, {"$T3 $F($T3, $T3)", "$T4 $F($T4, $T4)"}},
    {"distance dot", floats, {"$T $F($T$G, $T$G)"}},
    {"length", floats, {"$T $F($T$G)"}},
    {"normalize", floats, {"$T$G $F($T$G)"}},
    {"fast_distance", "float", {"$T $F($T$G, $T$G)"}},
    {"fast_length", "float", {"$T $F($T$G)"}},
    {"fast_normalize", "float", {"$T$G $F($T$G)"}},

    {"isequal isgreater isgreaterequal isless islessequal islessgreater isnotequal isordered "
     "isunordered",
     floats,
     {"int $F($T, $T)", "$I$V $F($T$V, $T$V)"}},
    {"isfinite isinf isnan isnormal signbit", floats, {"int $F($T)", "$I$V $F($T$V)"}},
    {"all any", "char short int long", {"int $F($T$N)"}},
    {"bitselect", numbers, {ternary}, ", const", moves_bits},
    {"select",
     numbers,
     {"$T$N $F($T$N, $T$N, $I$N)", "$T$N $F($T$N, $T$N, $U$N)"},
     ", const",
     moves_bits},
    {"shuffle", numbers, {"$T$P $F($T$O, $U$P)"}, ", const", moves_bits},
    {"shuffle2", numbers, {"$T$P $F($T$O, $T$O, $U$P)"}, ", const", moves_bits},

    {"convert_$Z$N$R convert_$Z$N_sat$R", numbers, {"$Z$N $F($T$N)"}},
    {"convert_$D$N$R", numbers, {"$D$N $F($T$N)"}},
    {"vload$V", numbers, {"$T$V $F(size_t, const $A $T*)"}, ", pure", moves_bits},
    {"vload_half$N vloada_half$N", "float", {"$T$N $F(size_t, const $A half*)"}, ", pure"},
    {"vstore$V", numbers, {"void $F($T$V, size_t, $W $T*)"}, "", moves_bits},
    {"vstore_half$N$R vstorea_half$N$R", floats, {"void $F($T$N, size_t, $W half*)"}, ""},
    {"prefetch", numbers, {"void $F(const global $T$N*, size_t)"}, "", moves_bits},

    {"atomic_$B", "int uint", {update}, ""},
    {"atomic_xchg", "float", {update}, ""},
    {"atomic_dec atomic_inc", "int uint", {count}, ""},
    {"atomic_cmpxchg", "int uint", {swap}, ""},
    {"atom_$B", "int uint long ulong", {update}, ""},
    {"atom_dec atom_inc", "int uint long ulong", {count}, ""},
    {"atom_cmpxchg", "int uint long ulong", {swap}, ""},

    // A source that names one of these gets the driver's whole header, so they need no forms.
    {"ctz convert_half$N$R read_image$C write_image$C get_image_$M"},
};
}  // namespace opencl_c

/// With a comma after each.
const char* values_of_letter(char letter) {
  constexpr std::array<std::pair<char, const char*>, 15> all{{
      {'N', ",2,3,4,8,16,"},
      {'V', "2,3,4,8,16,"},
      {'G', ",2,3,4,"},
      {'O', "2,4,8,16,"},
      {'P', "2,4,8,16,"},
      {'Z', "char,uchar,short,ushort,int,uint,long,ulong,"},
      {'D', "float,double,"},
      {'R', ",_rte,_rtz,_rtp,_rtn,"},
      {'Q', "half_,native_,"},
      {'B', "add,and,max,min,or,sub,xchg,xor,"},
      {'S', "global,local,"},
      {'W', "global,local,private,"},
      {'A', "global,local,private,constant,"},
      {'C', "f,h,i,ui,"},
      {'M',
       "width,height,depth,dim,array_size,channel_data_type,channel_order,num_samples,num_mip_"
       "levels,"},
  }};
  return std::find_if(all.begin(), all.end(), [&](auto each) { return each.first == letter; })
      ->second;
}

std::string with_letter(std::string text, char letter, const std::string& value) {
  const std::string mark{'$', letter};
  for (size_t at = 0; (at = text.find(mark, at)) != std::string::npos;)
    text.replace(at, mark.size(), value);
  return text;
}

/// Calls `visit` with both texts, for each choice of values for the letters of the first.
void each_spelling(const std::string& first, const std::string& second,
                   const std::function<void(const std::string&, const std::string&)>& visit) {
  const size_t at = first.find('$');
  if (at == std::string::npos) return visit(first, second);
  const char letter = first[at + 1];
  std::istringstream values(values_of_letter(letter));
  for (std::string value; std::getline(values, value, ',');)
    each_spelling(with_letter(first, letter, value), with_letter(second, letter, value), visit);
}

std::string with_type(const std::string& form, const std::string& type) {
  const std::string integer = type == "float"    ? "int"
                              : type == "double" ? "long"
                                                 : type.substr(type[0] == 'u' ? 1 : 0);
  return with_letter(with_letter(with_letter(form, 'T', type), 'I', integer), 'U', "u" + integer);
}

class source_words {
 public:
  explicit source_words(std::string_view source) {
    const auto is_in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    for (size_t begin = 0, end = 0; begin < source.size(); begin = end + 1) {
      for (end = begin; end < source.size() && is_in_word(source[end]);) ++end;
      const std::string_view word = source.substr(begin, end - begin);
      whole_.insert(word);
      // Shorter ones are a macro's parameters.
      if (word.size() >= 5 && source.substr(end, 2) == "##") starts_.insert(word);
    }
  }

  bool may_name(std::string_view name) const {
    const auto starts = [&](std::string_view word) { return name.substr(0, word.size()) == word; };
    return whole_.count(name) != 0 || std::any_of(starts_.begin(), starts_.end(), starts);
  }

 private:
  std::unordered_set<std::string_view> whole_;
  std::unordered_set<std::string_view> starts_;
};

bool has_any_of(std::string_view text, std::initializer_list<const char*> parts) {
  return std::any_of(parts.begin(), parts.end(),
                     [&](const char* part) { return text.find(part) != std::string_view::npos; });
}

}  // namespace

std::optional<std::string> declarations_for(std::string_view source) {
  if (has_any_of(source,
                 {"_image", "async_work_group", "wait_group_events", "ctz(", "convert_half"}))
    return std::nullopt;
  const source_words words(source);
  std::string text;
  for (const function_family& family : opencl_c::families) {
    const auto declare = [&](const std::string& function, const std::string&) {
      text.append("__attribute__((overloadable").append(family.attribute).append(")) ");
      text.append(function).append(";\n");
    };
    const auto declare_if_named = [&](const std::string& name, const std::string& form) {
      if (!words.may_name(name)) return;
      std::istringstream types(family.types);
      for (std::string type; types >> type;)
        each_spelling(with_type(with_letter(form, 'F', name), type), "", declare);
    };
    std::istringstream names(family.names);
    for (std::string name; names >> name;) {
      for (const char* form : family.forms) {
        if (form != nullptr) each_spelling(name, form, declare_if_named);
      }
    }
  }
  return text;
}

built_in_kind built_in_named(const std::string& name) {
  static const auto* const kinds = [] {
    auto* all = new std::map<std::string, built_in_kind>;
    for (const function_family& family : opencl_c::families) {
      std::istringstream names(family.names);
      for (std::string each; names >> each;) {
        each_spelling(each, "", [&](const std::string& spelt, const std::string&) {
          all->emplace(spelt, family.kind);
        });
      }
    }
    return all;
  }();
  const auto found = kinds->find(name);
  return found != kinds->end() ? found->second : built_in_kind::none;
}

bool may_lack_a_declaration(std::string_view log) {
  return has_any_of(log, {"undeclared", "implicit declaration", "no matching function"});
}

}  // namespace lanepack::detail
