# As Android's rules keep the names of Activities.
-keep class shop.Shop { public static void main(java.lang.String[]); }
-keep class shop.Screen { <fields>; }
-keep class * extends shop.Screen
-allowaccessmodification
-repackageclasses
-keepattributes SourceFile,LineNumberTable
